"use strict";
// Text is only ever copied from node to node, never parsed.
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const filters = document.getElementById("filters");
const dialog = document.querySelector("dialog");
const rules = new Map(all("[data-rule]").map((rule) => [rule.dataset.rule, rule]));
const meanings = new Map(all("[data-state]").map((item) => [item.dataset.state, item]));
const protections = new Map(
  all("#protections dt").map((term) => [term.textContent, term.nextElementSibling]),
);
const shownRows = (table) => all("tbody tr:not([hidden])", table);

// A table is one stop for the Tab key.
function makeTabStop(cell) {
  for (const other of all("td[tabindex]", cell.closest("table"))) other.removeAttribute("tabindex");
  cell.tabIndex = 0;
}

function moveTo(cell) {
  makeTabStop(cell);
  cell.focus();
}

function paragraph(text) {
  return Object.assign(document.createElement("p"), { textContent: text });
}

function explain(cell) {
  const component = cell.parentElement.cells[0].textContent;
  const column = cell.closest("table").rows[0].cells[cell.cellIndex].textContent;
  const distro = cell.closest("section").dataset.distro;
  const meaning = meanings.get(cell.className);
  const why = document.getElementById(`why-${cell.dataset.why}`);
  const ruleIds = why.dataset.rules.split(" ").filter(Boolean);
  dialog.querySelector("h2").textContent = `${component} on ${distro}: ${column}`;
  dialog.querySelector("div").replaceChildren(
    paragraph(protections.get(column)?.textContent ?? ""),
    paragraph(`${meaning.firstChild.textContent}:${meaning.lastChild.textContent}`),
    why.content.cloneNode(true),
    ...ruleIds.map((id) => Object.assign(rules.get(id).cloneNode(true), { hidden: false })),
  );
  moveTo(cell);
  dialog.showModal();
}

function neighbour(cell, key) {
  const row = cell.parentElement;
  const rows = shownRows(cell.closest("table"));
  const inRow = (other) => other?.cells[cell.cellIndex] ?? cell;
  return {
    ArrowLeft: row.cells[Math.max(cell.cellIndex - 1, 1)],
    ArrowRight: cell.nextElementSibling ?? cell,
    ArrowUp: inRow(rows[rows.indexOf(row) - 1]),
    ArrowDown: inRow(rows[rows.indexOf(row) + 1]),
    Home: row.cells[1],
    End: row.lastElementChild,
  }[key];
}

function applyFilters() {
  const [component, distro, state, words] = ["component", "distro", "state", "rule"].map((name) =>
    filters.elements[name].value.trim().toLowerCase(),
  );
  const isChosen = (id) => !distro || id === distro;
  let rowCount = 0;
  for (const section of all("section[data-distro]")) {
    for (const table of all("table", section)) {
      for (const row of table.tBodies[0].rows) {
        row.hidden =
          !isChosen(section.dataset.distro) ||
          !row.cells[0].textContent.includes(component) ||
          (state !== "" && !row.querySelector(`.${state}`));
      }
      const rows = shownRows(table);
      table.hidden = rows.length === 0;
      if (!table.hidden) makeTabStop(rows[0].cells[1]);
      rowCount += rows.length;
    }
    section.hidden = !section.querySelector("table:not([hidden])");
    document.querySelector(`nav [data-distro="${section.dataset.distro}"]`).hidden = section.hidden;
  }
  for (const rule of rules.values()) {
    const reaches = (reach) =>
      isChosen(reach.dataset.reach) && reach.lastChild.textContent.includes(component);
    rule.hidden =
      !rule.textContent.toLowerCase().includes(words) ||
      (Boolean(component || distro) && !all("[data-reach]", rule).some(reaches));
  }
  const ruleCount = [...rules.values()].filter((rule) => !rule.hidden).length;
  filters.querySelector("output").value = `rows: ${rowCount}, rules: ${ruleCount}`;
}

document.addEventListener("click", ({ target }) => {
  if (target.matches("td")) explain(target);
});
document.addEventListener("keydown", (event) => {
  if (!event.target.matches("td") || event.altKey || event.ctrlKey || event.metaKey) return;
  const next = neighbour(event.target, event.key);
  if (next) moveTo(next);
  else if (event.key === "Enter" || event.key === " ") explain(event.target);
  else return;
  event.preventDefault();
});
filters.addEventListener("input", applyFilters);
filters.addEventListener("submit", (event) => event.preventDefault());
// After "Back", a browser puts the form's values back just before this event.
addEventListener("pageshow", applyFilters);
