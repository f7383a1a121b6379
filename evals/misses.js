// A run's misses, with their filters: in its report, and in the web page.

const PAGE = 100;

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Without case, accents or apostrophes, and with plain quotes and dashes. */
const folded = (text) =>
  text.replace(/['‘’`ʼ′]/g, "").normalize("NFKD").replace(/\p{M}/gu, "").replace(/[“”„]/g, '"').replace(/\p{Pd}/gu, "-").toLowerCase();

/**
 * `opener` makes the element that leads to a miss's trace. The filters start as `filters` has them, and go to `remember`
 * as they change: kept in the address, they outlast Back and a reload.
 */
export function drawMisses(misses, opener, filters, remember) {
  const texts = new Map(misses.map((miss) => [miss, folded([miss.clue, miss.gold, miss.answer, miss.publisher, miss.account].join(" "))]));
  const choice = (name, none, values) =>
    element("select", { name }, new Option(none, ""), ...[...new Set(values)].sort().map((value) => new Option(value)));
  const search = element("input", { type: "search", name: "search", value: filters.get("search") ?? "" });
  const lost = choice("lost", "anywhere", misses.map((miss) => miss.lost));
  const device = choice("device", "any", misses.flatMap((miss) => miss.devices));
  const proved = element("input", { type: "checkbox", name: "proved", checked: filters.has("proved") });
  for (const select of [lost, device]) select.value = filters.get(select.name) ?? "";
  const count = element("output");
  const labels = [["Search ", search], ["Where lost ", lost], ["Device ", device], [proved, " Wrongly proved"]];
  const form = element("form", { className: "filters", autocomplete: "off" }, ...labels.map((parts) => element("label", {}, ...parts)), count);
  const body = element("tbody", { id: "misses" });
  const more = element("button", { onclick: showMore }, "Show more");
  let matching = [];

  function showMore() {
    const cell = (text, note, ...rest) => element("td", {}, text, element("small", {}, note ?? ""), ...rest);
    for (const miss of matching.slice(body.rows.length, body.rows.length + PAGE)) {
      body.insertRow().append(
        cell(miss.row),
        cell(`${miss.clue} ${miss.letters}`, miss.account, opener(miss)),
        cell(miss.gold, miss.devices.join(", ")),
        cell(miss.answer ?? "none", `${(100 * miss.confidence).toFixed(1)}%${miss.proved ? ", proved" : ""}`),
        cell(miss.lost, miss.place && `in place ${miss.place}`),
      );
    }
    more.hidden = body.rows.length === matching.length;
  }

  function filter() {
    const words = folded(search.value).split(/\s+/);
    const matches = (miss) =>
      words.every((word) => texts.get(miss).includes(word)) &&
      (!lost.value || miss.lost === lost.value) &&
      (!device.value || miss.devices.includes(device.value)) &&
      (!proved.checked || miss.proved);
    matching = misses.filter(matches).sort((one, other) => other.confidence - one.confidence);
    count.value = `${matching.length} of ${misses.length}`;
    body.replaceChildren();
    showMore();
  }

  form.onsubmit = (event) => event.preventDefault();
  form.oninput = () => {
    filter();
    remember(new URLSearchParams([...new FormData(form)].filter(([, value]) => value)));
  };
  filter();
  const titles = ["Row", "Clue, and the solver's account", "Answer", "Solver's answer", "Where lost"];
  const head = element("thead", {}, element("tr", {}, ...titles.map((title) => element("th", {}, title))));
  return [form, element("div", { className: "scroll" }, element("table", {}, head, body)), more];
}
