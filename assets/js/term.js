// A word that opens its glossary entry in place.
const h = React.createElement;

export function Term({ word, title, meaning, code }) {
  const [open, setOpen] = React.useState(false);
  const button = h(
    "button",
    {
      type: "button",
      className: "term",
      "aria-expanded": open,
      onClick: () => setOpen(!open),
      onKeyDown: ({ key }) => key === "Escape" && setOpen(false),
    },
    word,
  );
  const entry = h(
    "span",
    { className: "definition", role: "note" },
    h("b", null, `${title}. `),
    meaning,
    h("small", null, "In scikit-learn: ", h("code", null, code)),
  );
  return h(React.Fragment, null, button, open && entry);
}
