"""An Idempotency-Key is its caller's own: two who choose the same one never meet."""

from tabletop import Table


def test_callers_who_choose_the_same_idempotency_key_each_get_their_own_answer(serve):
    table = Table("party.db", "spycraft", "--set", "dice=table")
    table.play("add Mara vitality=0 wounds=13", "add Bo vitality=0 wounds=12")
    table.play("hit mara,bo 1 1 1 --location left-knee --save later")
    site = serve(table)

    def save(who, key, **body):
        reply = site.ask(who, "save", body, Idempotency_Key=key)
        assert reply.status == 200, reply.data
        return reply.json

    requests = [
        # The GM's answer may tell what a player must not see.
        ("gm", "first", {"target": "Mara", "face": 20}),
        ("Mara", "first", {"target": "Mara", "face": 20}),
        # Another caller's request is no conflict.
        ("Bo", "first", {"face": 19}),
        # Nor are two players one caller.
        ("Mara", "second", {"face": 20}),
        ("Bo", "second", {"face": 20}),
    ]
    answers = [save(who, key, **body) for who, key, body in requests]
    assert [answer["action"] for answer in answers] == [5, 6, 7, 8, 9]
    assert [save(who, key, **body) for who, key, body in requests] == answers
    assert [len(table.sheet(name).owed) for name in ("mara", "bo")] == [0, 1]
