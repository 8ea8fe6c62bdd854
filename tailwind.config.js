// The colours are the tokens of static/css/src/tokens.css, which follow the theme and the game.
const tokens = ["ground", "surface", "raised", "line", "edge", "ink", "muted", "accent", "good", "bad"];

module.exports = {
  content: ["./views/**/*.templ"],
  theme: {
    colors: Object.fromEntries(tokens.map((name) => [name, `var(--${name})`])),
  },
};
