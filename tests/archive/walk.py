import re
from html import unescape
from urllib.parse import urlsplit


def open_every_page(seat):
    """Follow links from the Table, to each kind of page a few times, then let time pass."""
    pending, seen, kinds = [seat.url], {seat.url}, []
    for url in pending:
        response = seat.client.get(url)
        assert response.status_code < 500
        if response.get("Content-Type", "").startswith("text/html"):
            for link in map(unescape, re.findall(r'(?:href|src)="(/c/[^"#]*)', response.text)):
                kind = re.sub(r"\d+", "", urlsplit(link).path)
                if link not in seen and kinds.count(kind) < (1 if "/do/" in kind else 4):
                    seen.add(link)
                    kinds.append(kind)
                    pending.append(link)
    assert len(set(kinds)) > 30
    for time in ("1r", "2d", "40d"):
        assert seat.post("rest", time=time, scene="safe", activity="rest").status_code < 500
    return pending
