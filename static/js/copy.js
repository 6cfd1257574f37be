// All the script that a kept copy has, and none that it needs: Find, and opening the folds that a link or a printer wants.

const MOST = 50;
// What can be found, each with the element that names it.
const PLACES = [
  [".lasting .listed", ".name"],
  ["#sheet .part:not(:has(.listed))", "h2, summary"],
  ["#library .line", "b"],
  ["#world .leaf", "h2"],
  ["#recaps .recap, #rules .chapters > *", "h2"],
];

const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const fold = (text) => text.toLowerCase().normalize("NFD").replace(/\p{M}/gu, "");
const make = (tag, ...children) => {
  const element = document.createElement(tag);
  element.append(...children);
  return element;
};

function reveal(element) {
  for (let each = element.closest("details"); each; each = each.parentElement.closest("details")) each.open = true;
  if (element.matches("li")) for (const each of all("details", element)) each.open = true;
  element.tabIndex = -1;
  element.focus({ preventScroll: true });
  element.scrollIntoView();
}

let places;
function readPlaces() {
  return PLACES.flatMap(([selector, naming]) =>
    all(selector).map((element) => {
      const name = element.querySelector(naming)?.firstChild.textContent.trim() ?? "";
      const chapter = document.querySelector(`.bar [href="#${element.closest(".chapter").id}"]`);
      const part = element.parentElement.closest(".part")?.querySelector("h2")?.firstChild;
      const where = [chapter, part].flatMap((each) => each?.textContent.trim() ?? []).join(" · ");
      return { element, name, where, key: fold(name), text: fold(element.textContent) };
    }),
  );
}

const template = document.getElementById("finding");
template.replaceWith(template.content);
const [box, found, report, hits] = all("search :is(input, .found, [role=status], .hits)");

function hit({ element, name, where }) {
  const link = make("a", make("span", make("b", name), " ", make("small", where)));
  link.href = `#${element.id}`;
  link.addEventListener("click", () => {
    found.hidden = true;
    reveal(element);
  });
  return make("li", link);
}

function find() {
  places ??= readPlaces();
  const words = fold(box.value).split(/\s+/).filter(Boolean);
  const has = (text) => words.every((word) => text.includes(word));
  const matches = words.length ? places.filter(({ text }) => has(text)).sort((a, b) => has(b.key) - has(a.key)) : [];
  found.hidden = !words.length;
  report.textContent = matches.length ? `${report.dataset.count} ${matches.length}` : report.dataset.none;
  hits.replaceChildren(...matches.slice(0, MOST).map(hit));
}

box.addEventListener("input", find);
box.addEventListener("focus", find);
box.addEventListener("keydown", ({ key }) => key === "Enter" && hits.querySelector("a")?.click());
document.addEventListener("click", ({ target }) => {
  if (!target.closest("search")) found.hidden = true;
});

// For a browser whose styles cannot open a fold.
let closed = [];
addEventListener("beforeprint", () => {
  closed = all("details:not([open])");
  for (const each of closed) each.open = true;
});
addEventListener("afterprint", () => {
  for (const each of closed) each.open = false;
});

for (const time of document.querySelectorAll("#made, .recap time")) {
  const timeStyle = time.id === "made" ? "short" : undefined;
  time.textContent = new Date(time.dateTime).toLocaleString(document.documentElement.lang, { dateStyle: "long", timeStyle });
}
