// One listener serves every article on the page, however often this script is included.
window.evcorefListens ??= (document.addEventListener("click", (click) => {
  const view = click.target.closest(".evcoref");
  if (!view) return;
  const clicked = click.target.closest("[data-chain]");
  const chain = clicked && !clicked.classList.contains("ev-lit") ? clicked.dataset.chain : null;
  view.classList.toggle("ev-chosen", chain !== null);
  for (const item of view.querySelectorAll("[data-chain]")) {
    item.classList.toggle("ev-lit", item.dataset.chain === chain);
  }
  if (chain === null) return;
  const list = view.querySelector(".ev-list");
  if (list.contains(clicked)) {
    view.querySelector("mark.ev-lit")?.scrollIntoView({ block: "nearest" });
  } else {
    // Scroll the list alone: the text must stay under the pointer.
    const entry = list.querySelector(".ev-lit");
    const below = entry.offsetTop - list.scrollTop;
    if (below < 0 || below + entry.offsetHeight > list.clientHeight) {
      list.scrollTop = entry.offsetTop - list.clientHeight / 3;
    }
  }
}), true);
