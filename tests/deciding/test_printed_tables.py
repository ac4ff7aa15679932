"""Every face of all three tables, against figures copied from the print."""

import pytest

FALL, DROP = ["fall-down"], ["drop-held-items"]
CHA, BLIND = {"cha": -2}, ["no-depth-perception"]

# last face, part, save, penalty, permanent, bleeding, halves movement, at once
SPYCRAFT = [
    (2, "top-of-head", -2, -4, 0, 3, False, []),
    (3, "left-eye", -4, -4, 0, 2, False, []),
    (4, "right-eye", -3, -4, 0, 2, False, []),
    (5, "nose", -4, -2, 0, 2, False, []),
    (6, "jaw", -2, -2, 0, 1, False, []),
    (7, "throat", -4, -4, 0, 3, False, []),
    (8, "left-shoulder", 0, -4, -1, 0, False, []),
    (10, "left-upper-arm", 0, -2, 0, 2, False, []),
    (11, "left-elbow", 0, -4, -1, 0, False, []),
    (13, "left-forearm", 0, -2, 0, 2, False, []),
    (14, "left-wrist", 0, -2, -1, 0, False, []),
    (15, "left-hand", 0, -2, -1, 0, False, DROP),
    (16, "left-finger", 0, -1, -1, 0, False, DROP),
    (17, "left-thumb", 0, -2, -1, 0, False, DROP),
    (18, "right-shoulder", 0, -4, -1, 0, False, []),
    (20, "right-upper-arm", 0, -2, 0, 2, False, []),
    (21, "right-elbow", 0, -4, -1, 0, False, []),
    (23, "right-forearm", 0, -2, 0, 2, False, []),
    (24, "right-wrist", 0, -2, -1, 0, False, []),
    (25, "right-hand", 0, -2, -1, 0, False, DROP),
    (26, "right-finger", 0, -1, -1, 0, False, DROP),
    (27, "right-thumb", 0, -2, -1, 0, False, DROP),
    (47, "chest", -2, -4, 0, 3, False, []),
    (62, "abdomen", -4, -6, 0, 3, True, []),
    (66, "groin", -4, -6, 0, 3, True, FALL),
    (70, "left-hip", 0, -4, -1, 0, True, FALL),
    (75, "left-thigh", 0, -2, 0, 2, True, []),
    (76, "left-knee", 0, -4, -1, 0, True, FALL),
    (80, "left-calf", 0, -2, 0, 2, True, []),
    (81, "left-ankle", 0, -4, -1, 0, True, FALL),
    (83, "left-foot", 0, -4, -1, 0, True, FALL),
    (87, "right-hip", 0, -4, -1, 0, True, FALL),
    (92, "right-thigh", 0, -2, 0, 2, True, []),
    (93, "right-knee", 0, -4, -1, 0, True, FALL),
    (97, "right-calf", 0, -2, 0, 2, True, []),
    (98, "right-ankle", 0, -4, -1, 0, True, FALL),
    (100, "right-foot", 0, -4, -1, 0, True, FALL),
]
HEAD_WOUNDS = {
    "top-of-head": ({"int": -2, "wis": -2}, []),
    "left-eye": (CHA, BLIND),
    "right-eye": (CHA, BLIND),
    "nose": (CHA, []),
    "jaw": (CHA, ["no-solid-food"]),
    "throat": ({}, ["cannot-speak"]),
}

# last face, part, to hit, threshold, then a penalty's scope and divisor, or the movement left
FRONT = [
    (5, "head", -5, 15, None),
    (7, "neck", -12, 10, None),
    (32, "torso", -1, 30, None),
    (36, "right-upper-arm", -5, 20, ("right-arm", 5)),
    (40, "left-upper-arm", -5, 20, ("left-arm", 5)),
    (42, "right-elbow", -15, 10, ("right-arm", 3)),
    (44, "left-elbow", -15, 10, ("left-arm", 3)),
    (47, "right-lower-arm", -5, 15, ("right-arm", 5)),
    (50, "left-lower-arm", -5, 15, ("left-arm", 5)),
    (53, "right-hand", -10, 10, ("right-hand", 4)),
    (56, "left-hand", -10, 10, ("left-hand", 4)),
    (66, "right-thigh", -3, 25, 0.5),
    (76, "left-thigh", -3, 25, 0.5),
    (78, "right-knee", -15, 10, 0.25),
    (80, "left-knee", -15, 10, 0.25),
    (87, "right-lower-leg", -4, 15, 0.5),
    (94, "left-lower-leg", -4, 15, 0.5),
    (97, "right-foot", -7, 10, 0.25),
    (100, "left-foot", -7, 10, 0.25),
]


def profile(side):
    return [
        (10, "head", -5, 15, None),
        (13, "neck", -12, 10, None),
        (38, "torso", -2, 30, None),
        (46, f"{side}-upper-arm", -5, 20, (f"{side}-arm", 5)),
        (48, f"{side}-elbow", -15, 10, (f"{side}-arm", 3)),
        (54, f"{side}-lower-arm", -5, 15, (f"{side}-arm", 5)),
        (58, f"{side}-hand", -10, 10, (f"{side}-arm", 5)),
        (78, f"{side}-thigh", -3, 25, 0.5),
        (81, f"{side}-knee", -15, 10, 0.25),
        (93, f"{side}-lower-leg", -4, 15, 0.5),
        (100, f"{side}-foot", -7, 10, 0.25),
    ]


SIDES = {"front": FRONT, "back": FRONT, "left": profile("left"), "right": profile("right")}


def by_face(rows):
    return [(face, next(row[1:] for row in rows if face <= row[0])) for face in range(1, 101)]


def test_each_spycraft_face_cripples_as_printed_one_under_its_dc_and_not_at_it(spy):
    spy.play("rules set fatigue=false")
    campaign = spy.campaign
    with campaign.transaction():
        for face, (part, save, penalty, stays, bleed, halved, at_once) in by_face(SPYCRAFT):
            name, needed = f"agent {face}", 13 - save
            campaign.add(name, {"vitality": 0, "wounds": 20})
            passed = campaign.hit(name, 3, location=face, save=needed).hits[0]
            failed = campaign.hit(name, 3, location=face, save=needed - 1).hits[0]
            sheet = campaign.sheet(name)
            assert (passed.location, passed.save.passed, passed.injury) == (part, True, None)
            assert (failed.save.dc, failed.save.total, failed.at_once) == (13, 12, at_once)
            assert sheet.penalties == {"all-checks" if face <= 2 else "physical": penalty}
            assert sheet.permanent_penalties == ({"physical": stays} if stays else {})
            assert (sheet.bleeding, sheet.movement) == (bleed, 0.5 if halved else 1)
            assert (sheet.abilities, sheet.conditions) == HEAD_WOUNDS.get(part, ({}, []))


@pytest.mark.parametrize("side", SIDES)
def test_each_living_and_dying_face_holds_at_its_threshold_and_not_past_it(living, side):
    campaign = living.campaign
    with campaign.transaction():
        for face, (part, to_hit, threshold, effect) in by_face(SIDES[side]):
            name = f"agent {face}"
            campaign.add(name)
            assert campaign.aim(name, location=part, side=side).to_hit == to_hit
            held = campaign.hit(name, threshold, location=face, side=side).hits[0]
            sheet = campaign.sheet(name)
            assert (held.location, held.destroyed, sheet.status) == (part, False, "ok")
            factors = {"head": (2, 2), "neck": (1, 3)}.get(part, (1, 1))
            assert (held.shock_factor, held.bleed_factor) == factors
            assert held.at_once == ["check-stun"] * (part == "head")
            arm = {effect[0]: -(threshold // effect[1])} if isinstance(effect, tuple) else {}
            assert sheet.penalties == arm
            assert sheet.movement == (effect if isinstance(effect, float) else 1)
            assert campaign.hit(name, threshold + 1, location=face, side=side).hits[0].destroyed
            sheet = campaign.sheet(name)
            assert sheet.status == ("ok" if effect else "dead")
            assert (part in sheet.useless) == bool(effect)
