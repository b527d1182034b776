from evcoref.cluster.groups import LARGE_FILE_BYTES, pack
from evcoref.cluster.listing import Source


def test_a_hundred_thousand_articles_make_a_few_hundred_packs():
    sources = [Source(f"/archive/{number}.txt", 2_500) for number in range(100_000)]
    packs = list(pack(sources))
    assert 150 < len(packs) < 300
    assert sum(map(len, packs)) == len({source for each in packs for source in each}) == 100_000


def test_a_pack_holds_small_files_of_one_folder():
    sizes = {"/a/1": 1, "/a/2": LARGE_FILE_BYTES, "/a/3/1": 1, "/a/4": 1}
    packs = pack(Source(uri, size) for uri, size in sizes.items())
    assert sorted([source.uri for source in each] for each in packs) == [
        ["/a/1", "/a/4"],
        ["/a/2"],
        ["/a/3/1"],
    ]
