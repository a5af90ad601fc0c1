"""Long prompts, and Ollama, which cuts them unless it is told not to."""

import pytest

from factaudit.errors import ServiceError
from tests.llm.test_providers import RED, Colour, ask, look_up
from tests.support.chat import ChatServer, JsonServer, Status

KITE = "A red kite flew by. "


class Ollama(JsonServer):
    """It has 4,096 tokens unless asked for more, and cuts a longer prompt to half of them unless told not to."""

    def __init__(self, trained=131_072, *, can_refuse=True, bytes_a_token=4):
        super().__init__(self._answer)
        self.trained, self.can_refuse, self.bytes_a_token = trained, can_refuse, bytes_a_token
        self.options = {"llm": "ollama:tiny:1b", "urls": {"ollama": self.url}}

    @property
    def chats(self):
        return [asked.body for asked in self.requests if asked.path == "/api/chat"]

    def _answer(self, asked):
        if asked.body["model"] != "tiny:1b":
            return 404, {"error": f"model '{asked.body['model']}' not found"}
        if asked.path == "/api/show":
            return 200, {"model_info": {"general.architecture": "tiny", "tiny.context_length": self.trained}}
        window = min(self.trained, asked.body.get("options", {}).get("num_ctx", 4096))
        if (tokens := len(asked.text.encode()) // self.bytes_a_token) > window:
            if self.can_refuse and asked.body.get("shift") is False:
                return 400, {"error": "the prompt is longer than the context length currently available to the model"}
            tokens = window // 2
        message = {"role": "assistant", "content": RED}
        if asked.body.get("tools") and not asked.tool_results:
            message |= {"content": "", "tool_calls": [{"function": {"name": "look_up", "arguments": {"word": "rust"}}}]}
        return 200, {"message": message, "done_reason": "stop", "prompt_eval_count": tokens, "eval_count": 5}


def test_ollama_reads_a_long_prompt_whole_with_no_key_and_for_nothing(llm_with):
    with Ollama() as ollama:
        llm = llm_with(**ollama.options)
        assert ask(llm, KITE * 1500) == "red"
    assert llm.run.usage.stages["intake"].input_tokens > 7500
    assert ollama.chats[0]["format"]["title"] == "Colour"
    assert (llm.run.usage.dollars, llm.run.warnings) == (0, [])


def test_ollama_calls_tools(llm_with):
    with Ollama() as ollama:
        assert ask(llm_with(**ollama.options), tools=[look_up]) == "red"
    assert ollama.chats[0]["tools"][0]["function"]["parameters"]["required"] == ["word"]
    assert "rust is red" in ollama.requests[-1].tool_results[0]


def test_ollamas_faults_are_named(llm_with):
    with Ollama() as ollama, pytest.raises(ServiceError, match="model 'other' not found"):
        ask(llm_with(**ollama.options | {"llm": "ollama:other"}))
    with pytest.raises(ServiceError, match="cannot connect"):
        ask(llm_with(**ollama.options))


@pytest.mark.parametrize("sentence", [KITE, "一只红色的风筝飞过。"])
@pytest.mark.parametrize(("trained", "context"), [(4096, None), (131_072, 8192)])
def test_what_has_room_is_sent_and_far_more_is_not(llm_with, sentence, trained, context):
    with Ollama(trained, bytes_a_token=3) as ollama:
        llm = llm_with(**ollama.options, llm_context=context)
        fitting = sentence * (llm.room("colours", sentence) // len(sentence))
        assert len(fitting.encode()) > (context or trained) and ask(llm, fitting) == "red"
        assert llm.try_ask("colours", "colour", Colour, text=fitting * 2) is None
    assert [chat["options"]["num_ctx"] for chat in ollama.chats] == [context or trained]
    assert "Raise `llm_context`. The local result stands." in llm.run.warnings[0]


@pytest.mark.parametrize(("can_refuse", "reason"), [(True, "does not fit"), (False, "read only 2,048 tokens")])
def test_a_prompt_of_unexpectedly_many_tokens_gets_no_answer(llm_with, can_refuse, reason):
    with Ollama(4096, can_refuse=can_refuse, bytes_a_token=2) as ollama, pytest.raises(ServiceError, match=reason):
        ask(llm_with(**ollama.options), "1 2 3 4 5 " * 900)


def test_an_answer_to_a_prompt_that_a_compatible_server_cut_is_dropped_and_not_cached(llm_with):
    with ChatServer(RED, window=2048) as chat:
        llm = llm_with(**chat.options)
        for _ in range(2):
            with pytest.raises(ServiceError, match="read only 2,048 tokens"):
                ask(llm, KITE * 900)
    assert len(chat.requests) == 2


def test_prompts_that_are_too_long_do_not_count_against_the_model(llm_with):
    refusal = Status(400, "the request exceeds the available context size, try increasing it")
    with ChatServer(lambda asked: refusal if len(asked.text) > 9000 else RED) as chat:
        llm = llm_with(**chat.options)
        for _ in range(3):
            with pytest.raises(ServiceError, match="llm_context"):
                ask(llm, KITE * 900)
        assert ask(llm) == "red"
    assert [asked.reply_type for asked in chat.requests] == ["Colour"] * 4
