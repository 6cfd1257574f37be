// What the sweep asks of a page. Python gets the object at the end, and nothing is added to the page.
(() => {
  const CONTROLS = "[type=checkbox], select, [aria-pressed], [role=switch]";
  const withoutNumbers = (text) => text.replace(/\d+/g, "N");
  const isVisible = (element) => element.checkVisibility({ visibilityProperty: true });

  // The element that posts when this one is moved: itself, or a form that is sent at each change.
  function senderOf(control) {
    if (control.matches("[data-save], [hx-post]")) return control;
    return control.closest("[hx-post][hx-trigger*=change]");
  }

  function selectorOf(control) {
    if (control.id) return `#${CSS.escape(control.id)}`;
    const own = ["data-save", "hx-post", "name", "value", "hx-vals"];
    const part = (name) => (control.hasAttribute(name) ? `[${name}="${CSS.escape(control.getAttribute(name))}"]` : `:not([${name}])`);
    return control.localName + own.map(part).join("");
  }

  function describe(control) {
    const sender = senderOf(control);
    const form = control.form ?? control.closest("form");
    const isButton = control.matches("button");
    // Chips that share a name, such as a roll's options, differ by a word.
    const word = control.matches("input[value]") && /^[a-z_]+(?=-|$)/.exec(control.value)?.[0];
    const name = control.name || control.dataset.oneOf || Object.keys(control.dataset)[0] || control.type;
    return {
      selector: selectorOf(control),
      kind: withoutNumbers(selectorOf(control)),
      label: (control.ariaLabel ?? (control.labels[0] ?? control).textContent).trim().replace(/\s+/g, " "),
      // A button among several is chosen, not switched, so a step says what undoes it.
      stores: Boolean(sender) && !(isButton && control.parentElement.querySelectorAll(":scope > [aria-pressed]").length > 1),
      name: word && control.name ? `${name}=${word}` : name,
      form: form && (["hx-post", "hx-get", "action"].map((each) => form.getAttribute(each)).find(Boolean) ?? location.pathname),
      value: control.matches("select") ? control.value : isButton ? (control.ariaPressed ?? control.ariaChecked) === "true" : control.checked,
      options: control.options && [...control.options].filter((option) => !option.disabled).map((option) => option.value),
      usable: isVisible(control) && !control.disabled,
    };
  }

  function isLoaded(fold) {
    if (fold.dataset.editor) return fold.querySelector(":scope > [data-loaded]");
    return !fold.dataset.load || fold.querySelector(":scope > .loaded > * > :not(.error)");
  }

  // Opens every fold and editor, and those that they bring. Of folds that close each other, only the first.
  async function unfold(patience) {
    const deadline = performance.now() + patience;
    for (;;) {
      const folds = [...document.querySelectorAll("details")];
      const wanted = folds.filter((fold) => !fold.name || fold === folds.find((other) => other.name === fold.name));
      const pending = wanted.filter((fold) => !fold.open || !isLoaded(fold));
      if (!pending.length) return;
      if (performance.now() > deadline) throw new Error(`These never load: ${pending.map((fold) => fold.id)}`);
      for (const fold of pending) fold.open = true;
      await new Promise((resolve) => setTimeout(resolve, 20));
    }
  }

  // A tap anywhere closes the menus, so one is opened again for each control in it.
  async function reveal(selector, patience) {
    await unfold(patience);
    const control = document.querySelector(selector);
    return control && describe(control);
  }

  return { describe, unfold, reveal, all: () => [...document.querySelectorAll(CONTROLS)].map(describe) };
})()
