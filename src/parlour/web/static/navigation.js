// The bar at the top of every page.

import { icon } from "./controls.js";
import { html } from "./dom.js";
import { link } from "./link.js";

/** Each title, with the kinds of address that belong to it. The first is where it leads. */
const SECTIONS = {
  Play: ["new", "game", "games", "invite", "room"],
  Learn: ["course", "learn", "lesson"],
  Puzzles: ["themes", "puzzle"],
  Study: ["open", "study", "review", "library"],
  Hangman: ["hangman", "words", "list", "class"],
  Results: ["results"],
};
const root = document.documentElement;
root.dataset.theme = localStorage.getItem("theme") ?? "";

function switchTheme() {
  const dark = matchMedia("(prefers-color-scheme: dark)").matches;
  const now = root.dataset.theme || (dark ? "dark" : "light");
  root.dataset.theme = now === "dark" ? "light" : "dark";
  localStorage.setItem("theme", root.dataset.theme);
}

/** @param {string} address */
export function navigation(address) {
  const [kind = ""] = /[?&]step=/.test(address) ? ["course"] : address.split(/[/?]/);
  const links = Object.entries(SECTIONS).map(([title, kinds]) =>
    html(
      "a",
      { href: `#/${kinds[0]}`, "aria-current": kinds.includes(kind) },
      // A phone has no room for the last word.
      title === "Results" ? [icon("chart"), html("span", {}, title)] : title,
    ),
  );
  const brand = [html("img", { src: "static/icon.svg", alt: "" }), html("span", {}, "Parlour")];
  return [
    link.guest ? html("span.brand", {}, brand) : html("a.brand", { href: "#/" }, brand),
    ...(link.guest ? [] : [html("nav", { "aria-label": "Sections" }, links)]),
    html(
      "button.bare",
      { id: "theme", "aria-label": "Light or dark", onclick: switchTheme },
      icon("theme"),
    ),
  ];
}
