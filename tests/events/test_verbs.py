import pytest

from tests.events.brackets import document_of

CLAUSES = {
    "active": ("(nsubj Police) *arrested=arrest/VBD (obj (det the) mayor)", "Police", "the mayor"),
    "passive": (
        "(nsubj:pass (det The) mayor) (aux:pass was) *arrested/VBN (obl:agent (case by) police)",
        "police", "The mayor",
    ),
    "passive by a date": (
        "(nsubj:pass Homes) (aux:pass were) *rebuilt/VBN (obl (case by) Friday/NNP)", None, "Homes",
    ),
    "perfect is not passive": ("(nsubj Rebels) (aux have) *attacked/VBN", "Rebels", None),
    "past tense tagged as a participle": ("(nsubj Peru/NNP) *legislated/VBN", "Peru", None),
    "contracted perfect": ("(nsubj We/PRP) (aux 've) *won/VBN", "We", None),
    "a fronted against is no target": (
        "(obl (case Against) Peru/NNP) (nsubj we/PRP) *struggled/VBD", "we", None,
    ),
    "a verb is no participant": ("(nsubj happened/VBD) *shocked/VBD (obj Lee/NNP)", None, "Lee"),
    "dateline taken for the subject": (
        "(nsubj LIMA/NNP (punct –) (appos Today) (dep Ana/NNP) (conj (cc and) Bo/NNP)) *met/VBD",
        "Ana and Bo", None,
    ),
    "dateline and subject": ("(nsubj LIMA/NNP) (punct –) (nsubj we/PRP) *met/VBD", "we", None),
    "a name before a dash is no dateline": (
        "(nsubj Lee/NNP (punct –) (appos (det a) nurse) (punct –)) *won/VBD", "Lee", None,
    ),
    "a day before the subject": (
        "(nsubj (nmod:unmarked Today/NNP (punct ,)) Lee/NNP) *won/VBD", "Lee", None,
    ),
    "dateline in place of the subject": ("(nsubj Lima/NNP) (punct –) *met/VBD", None, None),
    "object taken for a place": ("(nsubj Lee/NNP) *told/VBD (obl police)", "Lee", "police"),
    "two subjects": (
        "(nsubj Lee/NNP) (dep said/VBD) (nsubj thieves) *stole/VBD (obj cows)", "thieves", "cows",
    ),
    "subject taken for an object": ("(obj Peru/NNP) *won/VBD (obj gold)", "Peru", "gold"),
    "subject taken for a place": (
        "(obl (case In) May/NNP) (obl Lee/NNP) (aux:pass was) *held/VBN", None, "Lee",
    ),
    "control noun with of": (
        "(det The) power (nmod (case of) courts) (acl (mark to) *rule/VB)", "courts", None,
    ),
    "reduced relative": (
        "(nsubj (det A) man (acl *arrested/VBN (obl (case by) police))) escaped/VBD",
        "police", "A man",
    ),
    "-ing participle": ("(nsubj Crowds (acl *fleeing/VBG (obj town))) met/VBD", "Crowds", "town"),
    "participle as adjective": (
        "(nsubj (det The) (amod *injured/VBN) driver) left/VBD", None, "The injured driver",
    ),
    "subject relative": (
        "(det The) guard (acl:relcl (nsubj who/WP) *shot/VBD (obj Lee/NNP))", "The guard", "Lee",
    ),
    "passive relative": (
        "(det The) man (acl:relcl (nsubj:pass who/WP) (aux:pass was) *shot/VBN)", None, "The man",
    ),
    "object relative": (
        "(det The) man (acl:relcl (obj whom/WP) (nsubj police) *held/VBD)", "police", "The man",
    ),
    "relative with no pronoun": (
        "(det The) man (acl:relcl (nsubj police) *held/VBD)", "police", "The man",
    ),
    "relative of place": (
        "(det The) town (acl:relcl (advmod where) (nsubj troops) *fought/VBD)", "troops", None,
    ),
    "subject control": (
        "(nsubj Rebels) tried/VBD (xcomp (mark to) *seize/VB (obj (det the) port))",
        "Rebels", "the port",
    ),
    "object control": (
        "(nsubj Peru/NNP) ordered/VBD (obj troops) (xcomp (mark to) *withdraw/VB)", "troops", None,
    ),
    "promise": (
        "(nsubj Lee/NNP) promised=promise/VBD (iobj voters) (xcomp (mark to) *resign/VB)",
        "Lee", None,
    ),
    "call on": (
        "(nsubj Unions) call/VBP (obl (case on) Lee/NNP) (advcl (mark to) *resign/VB)", "Lee", None,
    ),
    "raising into a passive": (
        "(nsubj:pass Lee/NNP) (aux:pass is) said/VBN (xcomp (mark to) (aux:pass be) *freed/VBN)",
        None, "Lee",
    ),
    "accused of": (
        "(nsubj Police) accused/VBD (obj Lee/NNP) (advcl (mark of) *stealing/VBG (obj cars))",
        "Lee", "cars",
    ),
    "result clause": (
        "(nsubj (det A) bomb) burst/VBD (advcl (punct ,) *killing/VBG (obj (nummod six) people))",
        "A bomb", "six people",
    ),
    "purpose of a passive": (
        "(nsubj:pass Roads) (aux:pass were) closed/VBN (advcl (mark to) *clear/VB (obj snow))",
        None, "snow",
    ),
    "control noun": (
        "(nmod:poss Peru/NNP (case 's)) plan (acl (mark to) *sell/VB (obj mines))", "Peru", "mines",
    ),
    "control noun with a support verb": (
        "(nsubj Acme/NNP) announced=announce/VBD (obj plans=plan (acl (mark to) *hire/VB))",
        "Acme", None,
    ),
    "coordinated actives": (
        "(nsubj Police) raided/VBD (obj homes) (conj (cc and) *seized/VBD (obj guns))",
        "Police", "guns",
    ),
    "coordinated passives": (
        "(nsubj:pass Lee/NNP) (aux:pass was) held/VBN (conj (cc and) *questioned/VBN)", None, "Lee",
    ),
    "passive, then active": (
        "(nsubj:pass Lee/NNP) (aux:pass was) freed/VBN (conj (cc and) *left/VBD (obj Peru/NNP))",
        "Lee", "Peru",
    ),
    "shared object": (
        "(nsubj Gunmen) shot/VBD (conj (cc and) *killed=kill/VBD) (obj Lee/NNP)", "Gunmen", "Lee",
    ),
    "affected subject": ("(nsubj (nummod Two) miners) *died=die/VBD", None, "Two miners"),
    "affected subject and an amount": (
        "(nsubj Prices) *rose=rise/VBD (obj (nummod 5) percent)", None, "Prices",
    ),
    "the same verb with an object": (
        "(nsubj Acme/NNP) *closed=close/VBD (obj (det a) plant)", "Acme", "a plant",
    ),
    "adjective": ("(nsubj (det The) pilot) (cop is) *dead/JJ", None, "The pilot"),
    "target": (
        "(nsubj Troops) *fired=fire/VBD (obj shots) (obl (case at) (det the) crowd)",
        "Troops", "the crowd",
    ),
    "speech": ("(nsubj Lee/NNP) *said=say/VBD (ccomp (nsubj it/PRP) rained/VBD)", "Lee", None),
}  # fmt: skip
HEADLINES = {
    "participle tagged as past": ("(nsubj Mayor) *ousted/VBD", None, "Mayor"),
    "participle as modifier": ("Mayor (acl *arrested/VBN (obl (case by) FBI/NNP))", "FBI", "Mayor"),
    "present": ("(nsubj Man) *dies=die/VBZ", None, "Man"),
    "infinitive": ("(nsubj Acme/NNP) (mark to) *buy/VB (obj Bolt/NNP)", "Acme", "Bolt"),
    "comma for and": (
        "(nsubj Bomber) attacks/VBZ (obj market) (parataxis (punct ,) *kills/VBZ (obj four/CD))",
        "Bomber", "four",
    ),
    "title as object": ("(nsubj Lee/NNP) *named=name/VBD (obj leader)", None, "Lee"),
}  # fmt: skip


@pytest.mark.parametrize(("tree", "agent", "patient"), CLAUSES.values(), ids=CLAUSES)
def test_roles_in_a_sentence(tree, agent, patient):
    (event,) = document_of(tree).events
    assert (event.agent, event.patient) == (agent, patient)


@pytest.mark.parametrize(("tree", "agent", "patient"), HEADLINES.values(), ids=HEADLINES)
def test_roles_in_a_headline(tree, agent, patient):
    (event,) = document_of("(nsubj It/PRP) rained/VBD", headline=tree).events
    assert (event.agent, event.patient) == (agent, patient)


def test_a_first_sentence_is_not_read_as_a_headline():
    (event,) = document_of("(nsubj (det The) mayor) *resigned/VBD").events
    assert (event.agent, event.patient) == ("The mayor", None)
