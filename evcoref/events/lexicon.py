"""What the grammar alone cannot say about roles, as lists of lemmas."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Without an object, the subject is the one affected: "prices rose", "the ship sank".
UNDERGONE_VERBS = _words("""
    die perish drown suffocate starve succumb faint recover heal bleed age suffer fall rise drop
    grow increase decrease decline climb soar surge plunge plummet tumble slip slump jump double
    triple shrink dip skyrocket improve worsen deteriorate weaken strengthen intensify escalate
    change expand spread slow ease collapse crash sink capsize derail overturn explode detonate
    erupt burn melt break burst rupture shatter leak spill flood freeze ignite open close reopen
    shut end expire disappear vanish emerge develop pass launch stall halt resume malfunction cease
""")
# Without an object these can only be passive, however they were tagged: "Mayor arrested".
TRANSITIVE_VERBS = _words("""
    arrest detain jail imprison sentence convict acquit indict charge accuse fine extradite deport
    kill murder injure wound hurt assassinate execute kidnap abduct capture rescue hospitalize
    hospitalise destroy damage trap displace elect appoint sack suspend ban cancel postpone
""")
# These keep an object in the passive: "Lee named leader".
CONFERRING_VERBS = _words("""
    name elect re-elect appoint declare crown vote award give grant deny refuse hand fine jail ban
""")
# The object of the preposition is what the event is aimed at: "fired on the crowd".
AIMED_AT = {
    lemma: frozenset(prepositions.split())
    for prepositions, lemmas in {
        "on upon at": "fire shoot",
        "on upon": "attack assault raid strike airstrike crackdown crack ban "
        "sanction embargo restriction tariff war offensive sentence fine penalty tax",
        "with": "meet meeting clash talk negotiate negotiation fight merge merger collide "
        "collision interview",
        "into": "investigation inquiry probe break hack",
        "for on": "vote search call",
        "in": "rise increase surge growth fall drop decline decrease reduction cut",
        "in to": "change",
        "to": "damage injury amendment",
    }.items()
    for lemma in lemmas.split()
}
# The subject, not the object, does what follows: "promised voters to resign".
SUBJECT_CONTROL_VERBS = _words("promise vow threaten pledge use spend take make")
# The object does what follows: "accused him of lying", "stopped them from leaving".
OBJECT_CONTROL_MARKERS = _words("of for from with into over")
# Whoever has one does what follows: "Iran's plan to enrich uranium".
CONTROL_NOUNS = _words("""
    plan attempt effort decision intention proposal promise pledge threat bid offer refusal failure
    right ability power authority chance opportunity commitment agreement move deal vote desire
    willingness intent obligation responsibility duty mission campaign role step action
""")

# Support verbs lend their subject to the noun: "made an arrest", "suffered injuries".
DOING_VERBS = _words("""
    make do give carry conduct launch hold stage commit perform issue file take begin start
    continue plan attempt mount wage lead organize organise impose deliver open complete resume
    bring lodge reach cast score pay offer express provide send release claim announce
    threaten orchestrate mastermind plot levy develop
""")
UNDERGOING_VERBS = _words("""
    suffer sustain face receive undergo get survive escape avoid await stand serve resist risk
    experience incur endure
""")
UNDER_PREPOSITIONS = _words("under on")

# The possessor is the one affected: "the mayor's arrest".
UNDERGONE_NOUNS = _words("""
    arrest detention imprisonment capture trial conviction sentence sentencing acquittal indictment
    prosecution extradition deportation execution release impeachment death murder killing slaying
    assassination kidnapping abduction disappearance injury wound illness birth funeral burial
    autopsy surgery treatment recovery rescue election re-election reelection appointment nomination
    confirmation inauguration dismissal removal ouster suspension expulsion firing promotion defeat
    destruction collapse closure crash sinking explosion eruption rise fall decline growth increase
    expansion creation construction completion launch opening passage adoption implementation
    enactment publication cancellation repeal demise passing martyrdom
""")
# "Of" names the doer: "the resignation of the mayor".
DONE_NOUNS = _words("""
    resignation retirement arrival departure return visit statement speech remark comment decision
    ruling verdict testimony meeting victory win response reaction protest effort work action
    withdrawal retreat escape flight performance participation intervention refusal hearing session
""")
# "Between" names the doers: "talks between Peru and Chile".
MUTUAL_NOUNS = _words("""
    meeting talk negotiation discussion debate dispute clash fight fighting battle war conflict
    violence match game collision merger deal agreement collaboration cooperation trade
""")
# "Of" names no participant: "charges of fraud", "the Battle of Hastings".
TOPIC_NOUNS = _words("""
    charge count accusation allegation claim report threat warning act battle war sentence fine
    earthquake quake storm wave round game match series campaign crisis process case news rise fall
    increase drop profit
""")
# The possessor is only where it happened, or whom it was for: "Haiti's quake", "the men's race".
UNOWNED_NOUNS = _words("""
    race marathon game match final tournament championship event earthquake quake storm flood
    disaster crisis incident
""")
# A noun before one of these is what it happens to: "plane crash", "job cuts".
COMPOUND_PATIENT_NOUNS = _words("""
    crash collapse derailment explosion eruption spill leak outage failure closure shutdown cut rise
    hike increase drop fall growth reduction robbery theft hijacking smuggling trafficking abuse
    death production construction sale purchase import export launch ban reform recall creation
    use dealing shipment pollution outbreak epidemic disruption shortage spike conservation
    protection prevention vaccination withdrawal deployment
""")
# A body named before one of these is the doer: "NATO airstrike", "Israeli raid".
COMPOUND_AGENT_NOUNS = _words("""
    attack raid strike airstrike invasion offensive assault bombardment intervention occupation
    crackdown investigation inquiry probe sanction statement announcement decision ruling approval
    response
""")
# These are the doer before any noun: "police raid", "student protests".
ACTORS = _words("""
    police army military navy government court jury rebel militant terrorist insurgent guerrilla
    pirate student union opposition senate congress parliament committee council coalition
""")

MONTHS = _words("""
    january february march april may june july august september october november december
""")
TIMES = MONTHS | _words("""
    monday tuesday wednesday thursday friday saturday sunday today yesterday tomorrow tonight
    morning afternoon evening night day week weekend month year decade century hour minute time
    season summer winter spring autumn noon midnight end
""")
# The object of "rose 5 percent" or "fell 30 metres" is no participant.
MEASURES = _words("% percent cent point metre meter foot mile kilometre kilometer km margin")
TITLES = _words("mr mrs ms dr sir president minister senator sen rep governor gov judge general")
RELATIVE_PRONOUNS = _words("who whom which that")
# Words that name an event without saying what it is.
VAGUE_EVENTS = _words("""
    say add tell state note report incident event thing move action act case situation tragedy
    matter effort do happen occur go come make take get
""")
# With a clause after them, the news is in the clause.
REPORTING_VERBS = _words("announce declare confirm reveal claim show find suggest indicate")
# The two sides of each pair give their subjects opposite parts in one event.
CONVERSES = (
    (_words("buy purchase acquire acquisition takeover"), _words("sell sale")),
    (_words("win beat defeat victory"), _words("lose loss")),
    (
        _words("give award name crown pay grant donate lend send"),
        _words("receive get borrow win earn"),
    ),
)
