"""The API for chats. They are the same sessions that `cluewright chat --session` resumes."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Depends, Request
from fastapi.responses import StreamingResponse
from pydantic import Field

from cluewright.agent.chat.graph import ChatInput, Turn
from cluewright.agent.chat.sessions import Sessions, Summary
from cluewright.agent.web.clues import Body
from cluewright.agent.web.streaming import streamed

router = APIRouter(prefix="/chats", tags=["chats"])


async def _sessions(request: Request) -> Sessions:
    sessions: Sessions = request.app.state.sessions
    return sessions


Chats = Annotated[Sessions, Depends(_sessions)]


class MessageBody(Body):
    message: str = Field(examples=["just a hint please: Beer holding bishop is competent (4)"])
    hints_first: bool | None = Field(
        None, description="Whether a pasted clue gets a hint; by default, as the last did."
    )
    puzzle: str | None = Field(None, description='The puzzle that "12 across" refers to.')

    def read(self) -> ChatInput:
        return ChatInput(message=self.message, hints_first=self.hints_first, puzzle=self.puzzle)


class TitleBody(Body):
    title: str = Field(description="An empty one goes back to the chat's first clue.")


@router.get("")
def list_chats(sessions: Chats, details: bool = False) -> list[str] | list[Summary]:
    """Their names, most recent first; with `details`, their titles and times too."""
    return sessions.summaries() if details else sessions.names()


@router.get("/{name}")
def read_chat(name: str, sessions: Chats) -> list[Turn]:
    return sessions.turns(name)


@router.post("/{name}")
def say(name: str, body: MessageBody, sessions: Chats) -> Turn:
    """One turn. A new name starts a new chat."""
    return sessions.say(name, body.read())


@router.post("/{name}/stream")
def say_streaming(name: str, body: MessageBody, sessions: Chats) -> StreamingResponse:
    """One turn as JSON Lines: each `text` and `tool` as it comes, and then the turn as `result`."""
    return streamed(partial(sessions.say, name, body.read()))


@router.patch("/{name}", status_code=204)
def rename_chat(name: str, body: TitleBody, sessions: Chats) -> None:
    sessions.rename(name, body.title)


@router.delete("/{name}", status_code=204)
def delete_chat(name: str, sessions: Chats) -> None:
    sessions.delete(name)
