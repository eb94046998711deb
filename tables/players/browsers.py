"""What a browser says of itself. It is used for labels and advice, never for deciding who may do what."""

# The first mark that the User-Agent header contains gives the name, so the more specific come first.
_MESSENGERS = {
    "KAKAOTALK": "KakaoTalk",
    " Line/": "LINE",
    "Instagram": "Instagram",
    "FBAN": "Facebook",
    "FBAV": "Facebook",
    "NAVER(inapp": "Naver",
    "MicroMessenger": "WeChat",
}
_BROWSERS = {
    "SamsungBrowser": "Samsung Internet",
    "Whale": "Whale",
    "Edg": "Edge",
    "Firefox": "Firefox",
    "FxiOS": "Firefox",
    "Chrome": "Chrome",
    "CriOS": "Chrome",
    "Safari": "Safari",
}
_SYSTEMS = {
    "iPhone": "iPhone",
    "iPad": "iPad",
    "Android": "Android",
    "Windows": "Windows",
    "Macintosh": "Mac",
    "CrOS": "ChromeOS",
    "Linux": "Linux",
}


def messenger_of(user_agent: str) -> str:
    """The app whose built-in browser this is, or ""."""
    return _first_match(user_agent, _MESSENGERS)


def label_of(user_agent: str) -> str:
    """Such as "Safari · iPhone", or "" if nothing is recognised."""
    parts = _first_match(user_agent, _MESSENGERS | _BROWSERS), _first_match(user_agent, _SYSTEMS)
    return " · ".join(filter(None, parts))


def _first_match(user_agent: str, names: dict[str, str]) -> str:
    return next((name for mark, name in names.items() if mark in user_agent), "")
