"""What people type for an amount. The server's reader and the browser's are both held to these."""

TEN_THOUSAND = [
    *("10000", "10,000", "10 000", " 10000 ", "10\u00a0000", "10\u202f000", "10'000", "\u200b10000"),
    *("１００００", "１０，０００", "₩10,000", "￦10,000", "\\10,000", "$10,000", "10000원", "10,000 chips"),
    *("10k", "10K", "10 K", "10000.0", "0.01m", "1만", "1 만원", "만", "만원", "일만", "10천", "10_000 won"),
]
AMOUNTS = dict.fromkeys(TEN_THOUSAND, 10_000) | {
    "0": 0,
    "1.1k": 1_100,
    "2.5k": 2_500,
    "1m": 1_000_000,
    "1\u00a0000 chips": 1_000,
    "1.5만": 15_000,
    "1만 5천": 15_000,
    "만오천원": 15_000,
    "1만5000": 15_000,
    "1만5000원": 15_000,
    "2천5백": 2_500,
    "10만": 100_000,
    "백만": 1_000_000,
    "1천만": 10_000_000,
    "2천5백만": 25_000_000,
    "5천 1만": 50_010_000,
    "1억 2만": 100_020_000,
    "1억 2,000만": 120_000_000,
}
# Each with words from the cause that the browser names.
UNCLEAR = {
    **dict.fromkeys(["", "원"], "Pick chips"),
    **dict.fromkeys(["10.000", "1.234k"], "thousands or decimals"),
    **dict.fromkeys(["10,00", "1,00", "1,0000", "1,5k", "10 00", "0,500"], "three digits"),
    **dict.fromkeys(["1.5", "9" * 5000], "whole number"),
    **dict.fromkeys(["-1", "-5"], "negative"),
    **dict.fromkeys(["abc", "1e3", "0x10", "1k5", "k", "1천 1만 1만", "5백 3천", "NaN"], "not an amount"),
}
