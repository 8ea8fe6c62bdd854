// Tells the stylesheet that scripts run. It is not a module, so it runs before the page is first drawn.
// A selector that looked for <noscript> would make the browser restyle every cell at each swap.
document.documentElement.dataset.scripts = "";
