"use strict";

const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

// ---- Sorting ----

// The number that a cell shows, or NaN. Whole numbers are BigInt, since the counts pass 2^53.
function numberIn(text) {
  const plain = text.normalize("NFKD").replace(/[,≥\s]/g, "").replace("×10", "e").replace("−", "-");
  return /^\d+$/.test(plain) ? BigInt(plain) : parseFloat(plain);
}

function compare(a, b, numeric) {
  if (!numeric) return a.localeCompare(b, "en", { numeric: true });
  return (numberIn(a) > numberIn(b)) - (numberIn(a) < numberIn(b));
}

// Empty cells come last, whichever way it is sorted.
function sortBy(head) {
  const sign = head.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  const body = head.closest("table").tBodies[0];
  const numeric = head.classList.contains("n");
  const text = (row) => row.cells[head.cellIndex].textContent.trim();
  for (const other of head.parentNode.cells) other.removeAttribute("aria-sort");
  head.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  body.append(...[...body.rows].sort((a, b) => !text(a) - !text(b) || sign * compare(text(a), text(b), numeric)));
}

for (const head of document.querySelectorAll("th")) {
  head.tabIndex = 0;
  head.addEventListener("click", () => sortBy(head));
  head.addEventListener("keydown", (event) => event.key === "Enter" && sortBy(head));
}

// ---- Fitting ----

function makeCards(table) {
  const heads = table.tHead.rows[0].cells;
  for (const cell of table.querySelectorAll("td")) {
    cell.dataset.heading = heads[cell.cellIndex].textContent.trim();
    cell.classList.toggle("picture", cell.querySelector("svg") !== null);
  }
  table.classList.add("cards");
}

// A table that is wider than its place becomes a list of cards.
function fitTables(within) {
  const tables = [...within.querySelectorAll("table")].filter((table) => !table.closest("details:not([open])"));
  for (const table of tables) table.classList.remove("cards");
  const room = (table) => (table.closest("details") ?? document.querySelector("h1")).clientWidth;
  tables.filter((table) => table.offsetWidth > room(table)).forEach(makeCards);
}

// ---- Stepping through a solution ----

// The button's data-steps is a state, and then each move with the state that it leads to.
function makeViewer(button) {
  const words = button.dataset.steps.split("|");
  const states = words.filter((_, i) => i % 2 === 0);
  const moves = words.filter((_, i) => i % 2 === 1);
  const net = document.getElementById(button.dataset.net).content.querySelector("svg").cloneNode(true);
  const stickers = [...net.querySelectorAll("polygon")];
  const fills = new Map(stickers.map((one) => [one.nextElementSibling.textContent, one.getAttribute("fill")]));
  const [figure, caption] = [make("figure"), make("figcaption")];
  const [back, next] = [make("button", { textContent: "Back" }), make("button", { textContent: "Next" })];
  let step = 0;
  const go = (by) => {
    step += by;
    stickers.forEach((sticker, i) => {
      sticker.setAttribute("fill", fills.get(states[step][i]));
      sticker.nextElementSibling.textContent = states[step][i];
    });
    const sequence = make("code");
    sequence.append(make("span", { className: "done", textContent: moves.slice(0, step).join("") }));
    if (step < moves.length) sequence.append(make("mark", { textContent: moves[step] }), moves.slice(step + 1).join(""));
    caption.replaceChildren(sequence, `After ${step} of ${moves.length} moves`);
    back.disabled = step === 0;
    next.disabled = step === moves.length;
  };
  back.addEventListener("click", () => go(-1));
  next.addEventListener("click", () => go(1));
  figure.append(net);
  if (moves.length > 0) figure.append(caption, back, next);
  go(0);
  return figure;
}

// Each table has one viewer, just above it.
function showPosition(button) {
  const table = button.closest("table");
  if (table.previousElementSibling?.matches("figure")) table.previousElementSibling.remove();
  table.before(makeViewer(button));
  for (const row of table.rows) row.classList.toggle("drawn", row.contains(button));
  return table.previousElementSibling;
}

document.addEventListener("click", ({ target }) => {
  if (target.matches("button[data-steps]")) showPosition(target).scrollIntoView({ block: "nearest" });
  if (target.closest("a[href^='#']")) openRun(target.closest("a").hash);
});

// ---- Opening runs ----

function openRun(hash) {
  let fold = document.getElementById(hash.slice(1))?.closest("details");
  for (; fold; fold = fold.parentElement.closest("details")) fold.open = true;
}

function prepareFold(fold) {
  const first = fold.querySelector(":scope > table button[data-steps]");
  if (first && !fold.querySelector("figure")) showPosition(first);
  fitTables(fold);
}

// The event does not bubble, so it is caught on its way down.
document.addEventListener("toggle", ({ target }) => target.open && prepareFold(target), true);
addEventListener("hashchange", () => openRun(location.hash));
addEventListener("resize", () => fitTables(document));
openRun(location.hash);
fitTables(document);
