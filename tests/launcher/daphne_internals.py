"""Checks the undocumented parts of Daphne, Twisted and Autobahn that `serving/daphne_server` relies on.

It prints one line for each part that has changed. It runs as a process of its own, because importing Daphne's
server installs a Twisted reactor for the whole process.
"""

import inspect
import socket

import daphne.server
from daphne.management.commands.runserver import Command as Runserver
from twisted.internet import abstract, reactor

from blackjack_site.serving.daphne_server.server import CappedRequest, SharedPortServer
from blackjack_site.serving.daphne_server.websocket import DirectSocket, unsent_bytes

# A method that the library has renamed would leave our override in place, but never called.
OVERRIDES = {
    CappedRequest: ["gotLength", "handleContentChunk", "requestReceived"],
    SharedPortServer: ["kill_all_applications"],
    DirectSocket: ["serverSend", "dataReceived", "connectionLost", "check_timeouts"],
}


def expect_attributes(owner, *names):
    for name in names:
        if not hasattr(owner, name):
            print(f"{owner!r} has no {name}")


def check_overrides():
    for ours, names in OVERRIDES.items():
        theirs = ours.__base__
        expect_attributes(theirs, *names)
        for name in filter(lambda name: hasattr(theirs, name), names):
            signatures = [inspect.signature(getattr(each, name)) for each in (ours, theirs)]
            if len(signatures[0].parameters) != len(signatures[1].parameters):
                print(f"{theirs.__name__}.{name} takes {signatures[1]}")
    expect_attributes(reactor, "_asyncioEventloop")
    expect_attributes(Runserver, "get_application")
    expect_attributes(DirectSocket, "STATE_OPEN", "STATE_CLOSED", "dropConnection", "_dataReceived")


def check_write_buffer():
    transport = abstract.FileDescriptor(reactor)
    transport.connected, transport.startWriting = True, lambda: None
    transport.writeSomeData = lambda data: 3
    transport.write(b"12345")
    transport.doWrite()
    transport.write(b"6789")
    if unsent_bytes(transport) != 6:
        print(f"Twisted's buffers count {unsent_bytes(transport)} unsent bytes where there are 6")


def check_attributes_that_we_assign(server):
    """On a stock server: assigning to an attribute that the library has renamed would raise no error."""
    expect_attributes(server, "connections", "endpoints")
    expect_attributes(server.ws_factory, "protocol", "failByDrop", "closeHandshakeTimeout")
    expect_attributes(server.http_factory, "timeOut")
    expect_attributes(server.http_factory.buildProtocol(None), "requestFactory")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setblocking(False)
        port = reactor.adoptStreamPort(listener.fileno(), listener.family, server.http_factory)
    expect_attributes(port, "doRead", "numberAccepts")
    reactor.callLater(0, reactor.stop)


if __name__ == "__main__":
    check_overrides()
    check_write_buffer()
    stock = daphne.server.Server(
        None, ["tcp:0:interface=127.0.0.1"], ready_callable=lambda: check_attributes_that_we_assign(stock)
    )
    stock.run()
