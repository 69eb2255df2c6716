"""Shows the mail that the demo's SMTP server has received."""

from email import message_from_bytes, policy
from email.message import EmailMessage
from html import escape
from pathlib import Path

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

MAX_LISTED_MESSAGES = 100
# A message can contain a venue's own HTML, so the policy blocks scripts and external resources.
_HEADERS = {
    "content-security-policy": "default-src 'none'; img-src 'self'; style-src 'unsafe-inline'",
    "referrer-policy": "no-referrer",
    "cache-control": "no-store",
}
_MEDIA_TYPES = {"html": "text/html", "text": "text/plain", "invitation": "text/calendar"}


def _read_message(path: Path) -> EmailMessage:
    return message_from_bytes(path.read_bytes(), policy=policy.default)


def _render_row(path: Path) -> str:
    mail = _read_message(path)
    types = {part.get_content_type() for part in mail.walk()}
    links = " ".join(
        f'<a href="/mail/{path.stem}/{name}">{name}</a>'
        for name in _MEDIA_TYPES
        if _MEDIA_TYPES[name] in types
    )
    cells = "".join(f"<td>{escape(mail[name])}" for name in ("from", "to", "subject"))
    return f"<tr>{cells}<td>{links}"


def build_routes(mail_directory: Path) -> list[Route]:
    def list_messages(_: Request) -> Response:
        rows = "".join(
            map(_render_row, sorted(mail_directory.glob("*.eml"), reverse=True)[:MAX_LISTED_MESSAGES])
        )
        return HTMLResponse(
            '<!doctype html><html lang="en"><meta charset="utf-8"><title>Mail</title>'
            '<meta name="viewport" content="width=device-width, initial-scale=1">'
            "<style>body { font: 1rem/1.5 system-ui; margin: 2rem } "
            "td, th { padding: .4rem .8rem; text-align: left; border-bottom: 1px solid #ddd }</style>"
            "<h1>Mail</h1><p>What the demo has sent, newest first. None of it leaves this machine."
            f"<table><tr><th>From<th>To<th>Subject<th>Open{rows}</table>",
            headers=_HEADERS,
        )

    def show_part(request: Request) -> Response:
        path = mail_directory / f"{request.path_params['number']}.eml"
        media_type = _MEDIA_TYPES.get(request.path_params["part"])
        for part in _read_message(path).walk() if path.exists() else ():
            if part.get_content_type() == media_type:
                return Response(part.get_content(), headers=_HEADERS, media_type=media_type)
        raise HTTPException(404)

    return [Route("/mail", list_messages), Route("/mail/{number:int}/{part}", show_part)]
