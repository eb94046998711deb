import asyncio
import sys

from websockets.asyncio.client import connect

from blackjack_site.launcher import network
from harness.site import ROOT


async def test_daphne_drops_a_client_that_stopped_reading_and_no_other():
    with network.listen("127.0.0.1", 0) as listener:
        url = f"ws://127.0.0.1:{listener.getsockname()[1]}"
        command = [sys.executable, "-m", "tests.launcher.flooding_server", str(listener.fileno())]
        server = await asyncio.create_subprocess_exec(
            *command, cwd=ROOT, pass_fds=[listener.fileno()], stdout=asyncio.subprocess.PIPE
        )
    try:
        async with asyncio.timeout(60), connect(f"{url}/reads", proxy=None, open_timeout=None) as reader:
            stalled = await connect(f"{url}/stalls", proxy=None)
            stalled.transport.pause_reading()
            await stalled.send("40")
            assert await server.stdout.readline() == b"disconnected /stalls\n"
            stalled.transport.abort()
            await reader.send("1")
            assert len(await reader.recv()) == 1_000_000
    finally:
        server.kill()
        await server.wait()
