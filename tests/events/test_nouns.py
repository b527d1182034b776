import pytest

from tests.events.brackets import document_of

NOUNS = {
    "of and by": (
        "(det The) *arrest (nmod (case of) (det the) mayor) (nmod (case by) police)",
        "police", "the mayor",
    ),
    "affected possessor": ("(nmod:poss (det The) mayor (case 's)) *arrest", None, "The mayor"),
    "acting possessor": (
        "(nmod:poss Peru/NNP (case 's)) *attack (nmod (case on) Arica/NNP)", "Peru", "Arica",
    ),
    "possessor beside of": (
        "(nmod:poss Peru/NNP (case 's)) *arrest (nmod (case of) Lee/NNP)", "Peru", "Lee",
    ),
    "of names the doer": ("(det The) *resignation (nmod (case of) Lee/NNP)", "Lee", None),
    "of names the topic": (
        "*Charges=charge (nmod (case of) fraud) (nmod (case against) Lee/NNP)", None, "Lee",
    ),
    "a day as possessor": ("(nmod:poss Monday/NNP (case 's)) *attack", None, None),
    "a day after on": ("(det The) *attack (nmod (case on) Monday/NNP)", None, None),
    "a date after on": ("*Attacks=attack (nmod (case on) (compound May/NNP) 27th)", None, None),
    "an amount that moves": ("(det A) *rise (nmod (case in) cases)", None, "cases"),
    "imposed on": (
        "(det A) *sentence (acl imposed=impose/VBN (obl (case on) Lee/NNP))", None, "Lee",
    ),
    "between": ("*Talks=talk (nmod (case between) Ana/NNP (conj (cc and) Bo))", "Ana and Bo", None),
    "come under": ("(nsubj Lee/NNP) came=come/VBD (obl (case under) *scrutiny)", None, "Lee"),
    "given": ("(nsubj:pass Lee/NNP) (aux:pass was) given=give/VBN (obj *surgery)", None, "Lee"),
    "an hour after at": ("(det The) *attack (nmod (case at) 7:45/CD)", None, None),
    "a year after of": ("(det The) *election (nmod (case of) 2004/CD)", None, None),
    "a place as possessor": ("(nmod:poss Haiti/NNP (case 's)) *earthquake", None, None),
    "actor before": ("(det A) (compound police) *raid", "police", None),
    "acronym before": ("(det A) (compound NATO/NNP) *airstrike", "NATO", None),
    "nationality before": (
        "(det The) (amod Russian) (amod military) *intervention", "Russian military", None,
    ),
    "place before": ("(det The) (compound Mumbai/NNP) *attack", None, None),
    "thing before": ("(det The) (compound plane) *crash", None, "plane"),
    "coordinated": (
        "(det The) arrest (conj (cc and) *trial) (nmod (case of) Lee/NNP)", None, "Lee",
    ),
    "support verb": ("(nsubj Police) made=make/VBD (obj (det an) *arrest)", "Police", None),
    "support verb with the target": (
        "(nsubj Rebels) launched=launch/VBD (obj (det an) *attack) (obl (case on) Goma/NNP)",
        "Rebels", "Goma",
    ),
    "passive support verb": (
        "(nsubj:pass (det The) *raid) (aux:pass was) led=lead/VBN (obl:agent (case by) police)",
        "police", None,
    ),
    "undergoing verb": ("(nsubj Lee/NNP) faces=face/VBZ (obj *charges=charge)", None, "Lee"),
    "under arrest": ("(nsubj Lee/NNP) (cop is) (case under) *arrest", None, "Lee"),
    "any other verb": ("(nsubj Peru/NNP) condemned/VBD (obj (det the) *attack)", None, None),
}  # fmt: skip


@pytest.mark.parametrize(("tree", "agent", "patient"), NOUNS.values(), ids=NOUNS)
def test_roles_of_a_noun(tree, agent, patient):
    (event,) = document_of(tree).events
    assert (event.agent, event.patient) == (agent, patient)
