// The colours are the tokens of static/css/src/tokens.css, which follow the theme and the game.
const colors = ["ground", "surface", "raised", "line", "edge", "ink", "muted", "accent", "on-accent", "tint", "good", "bad"];

module.exports = {
  content: ["./views/**/*.templ"],
  theme: {
    colors: {
      ...Object.fromEntries(colors.map((name) => [name, `var(--${name})`])),
      inherit: "inherit",
    },
    fontFamily: { mono: "var(--mono)" },
    // A size leaves the height of its lines to be inherited.
    fontSize: { xs: "0.75rem", sm: "0.8125rem", md: "0.875rem", base: "1rem", lg: "1.125rem", xl: "1.25rem", "2xl": "1.625rem", "6xl": "3.75rem" },
    fontWeight: { normal: "400", medium: "550", semibold: "650", bold: "700" },
    borderRadius: { sm: "0.25rem", DEFAULT: "var(--radius)", lg: "calc(var(--radius) * 1.5)", xl: "calc(var(--radius) * 2)" },
    screens: { xs: "30rem", sm: "40rem", md: "48rem", lg: "56rem", xl: "80rem" },
    extend: {
      spacing: { control: "var(--control)", gutter: "var(--gutter)" },
      transitionDuration: { DEFAULT: "var(--quick)" },
    },
  },
};
