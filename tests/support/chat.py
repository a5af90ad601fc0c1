"""A scripted language model behind an OpenAI-compatible API on loopback.

    with ChatServer({"Ballot": {"verdict": "accurate", ...}}) as chat:
        settings = Settings(**chat.options)

A script is one answer for every request, a function of the `Asked`, or a dict from the name of the reply's type to
either. An answer is text, None, JSON data, `Calls` or `Status`; `in_turn` gives several, one after another.
"""

import json
import threading
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Status:
    code: int
    message: str = "The model is out of order."


class Calls:
    """Tool calls: `Calls(("search", {"query": "tides"}))`."""

    def __init__(self, *calls):
        self.calls = calls


@dataclass
class Asked:
    path: str
    headers: dict
    body: dict

    @property
    def text(self):
        """All messages' text."""
        return "\n".join(message.get("content") or "" for message in self.body["messages"])

    @property
    def reply_type(self):
        """The name of the type that was asked for. None where tools are offered."""
        return self.body.get("response_format", {}).get("json_schema", {}).get("name")

    @property
    def tool_results(self):
        return [message["content"] for message in self.body["messages"] if message["role"] == "tool"]


def in_turn(*answers):
    """Each answer once, and then the last one for ever."""
    left = list(answers)
    return lambda asked: left.pop(0) if len(left) > 1 else left[0]


class JsonServer(ThreadingHTTPServer):
    """Answers each POST with the status and the JSON that `respond(asked)` gives, and keeps the `requests`."""

    def __init__(self, respond):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.respond, self.requests, self.url = respond, [], f"http://127.0.0.1:{self.server_port}"

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class ChatServer(JsonServer):
    def __init__(self, script, window=1_000_000):
        """A prompt of more tokens than `window` is cut silently."""
        super().__init__(self._complete)
        self.script, self.window = script, window
        self.url += "/v1"
        self.options = {"llm": "openai:scripted", "urls": {"llm": self.url}}

    def _complete(self, asked):
        answer = self.script
        if isinstance(answer, dict) and answer and all(name[0].isupper() for name in answer):
            answer = answer.get(asked.reply_type, Status(404, f"Nothing is scripted for {asked.reply_type}."))
        if callable(answer):
            answer = answer(asked)
        if isinstance(answer, Status):
            return answer.code, {"error": {"message": answer.message}}
        message = {"role": "assistant", "content": None}
        if isinstance(answer, Calls):
            message["tool_calls"] = [
                {"id": f"call{n}", "type": "function", "function": {"name": name, "arguments": json.dumps(arguments)}}
                for n, (name, arguments) in enumerate(answer.calls)
            ]
        elif answer is not None:
            message["content"] = answer if isinstance(answer, str) else json.dumps(answer)
        choice = {"index": 0, "message": message, "finish_reason": "tool_calls" if "tool_calls" in message else "stop"}
        read = min(self.window, max(1000, len(asked.text) // 4))
        usage = {"prompt_tokens": read, "completion_tokens": 100, "total_tokens": read + 100}
        model = asked.body["model"]
        return 200, {
            "id": "c",
            "object": "chat.completion",
            "created": 1,
            "model": model,
            "choices": [choice],
            "usage": usage,
        }


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        asked = Asked(self.path, {name.lower(): value for name, value in self.headers.items()}, body)
        self.server.requests.append(asked)
        status, reply = self.server.respond(asked)
        content = json.dumps(reply).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(content)))
        self.send_header("Retry-After-Ms", "1")
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_):
        pass


def sentences_in(asked):
    """By id, the sentences that the verifier asks about. The last is its control."""
    shown = json.loads(asked.text.split('<data name="sentences">')[1].split("</data>")[0])
    return {id: text for paragraph in shown["paragraphs"] for id, text in paragraph.items()}


def answering(by_words, otherwise=None):
    """A verifier's script: each sentence gets the answer whose key stands in it, and the control is not settled."""

    def answer(asked):
        *own, (control, _) = sentences_in(asked).items()
        found = {id: next((one for key, one in by_words.items() if key in text), otherwise) for id, text in own}
        return [{"id": id, **one} for id, one in found.items() if one] + [{"id": control, "verdict": "not_settled"}]

    return answer
