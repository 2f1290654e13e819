"""The names that mean something in an expression."""

CONSTANTS = {"pi": "pi", "E": "E", "e": "E", "I": "I", "oo": "oo"}
"""Each spelling, and SymPy's name for it."""

DOMAINS = {
    "real": ("real",),
    "positive": ("positive",),
    "negative": ("negative",),
    "nonnegative": ("nonnegative",),
    "nonzero": ("real", "nonzero"),
    "integer": ("integer",),
    "natural": ("integer", "nonnegative"),
    "complex": ("complex",),
}
"""What a variable may be assumed to be, and the SymPy assumptions that say so."""

TRIGONOMETRIC = ("sin", "cos", "tan", "cot", "sec", "csc", "sinh", "cosh", "tanh", "coth")
INVERSE = ("asin", "acos", "atan", "asinh", "acosh", "atanh")

USAGE = {
    **dict.fromkeys((*TRIGONOMETRIC, *INVERSE), ("x",)),
    **dict.fromkeys(("sqrt", "cbrt", "exp", "log10", "log2", "factorial", "gamma"), ("x",)),
    **dict.fromkeys(("Abs", "sign", "floor", "ceiling", "erf"), ("x",)),
    **dict.fromkeys(("re", "im", "arg", "conjugate"), ("z",)),
    **dict.fromkeys(("expand", "factor", "simplify", "cancel", "together"), ("x",)),
    **dict.fromkeys(("Min", "Max"), ("a, b", "a, b, …")),
    **dict.fromkeys(("Rational", "Mod", "gcd", "lcm"), ("a, b",)),
    **dict.fromkeys(("det", "trace", "transpose"), ("A",)),
    **dict.fromkeys(("Sum", "Product"), ("term, (k, first, last)",)),
    "log": ("x", "x, base"),
    "root": ("x, n",),
    "binomial": ("n, k",),
    "round": ("x", "x, places"),
    "diff": ("y, x", "y, x, order", "y, x, t, …"),
    "integrate": ("y, x", "y, (x, from, to)", "y, (x, from, to), …"),
    "limit": ("y, x, point", "y, x, point, '+'"),
    "subs": ("y, x, value",),
    "Matrix": ("[[a, b], [c, d]]",),
}
"""Each function, and the arguments that it takes, as an error message shows them."""

ALIASES = {
    **{f"arc{name[1:]}": name for name in INVERSE},
    "ln": "log",
    "abs": "Abs",
    "ceil": "ceiling",
    "min": "Min",
    "max": "Max",
    "mod": "Mod",
    "sum": "Sum",
    "summation": "Sum",
    "product": "Product",
    "Derivative": "diff",
    "Integral": "integrate",
    "Limit": "limit",
}

_LETTERS = (
    "α alpha β beta γ gamma δ delta ε epsilon ζ zeta η eta θ theta ι iota κ kappa λ lambda μ mu "
    "ν nu ξ xi π pi ρ rho σ sigma τ tau υ upsilon φ phi χ chi ψ psi ω omega Γ Gamma Δ Delta "
    "Θ Theta Λ Lambda Ξ Xi Π Pi Σ Sigma Φ Phi Ψ Psi Ω Omega"
)
GREEK = dict(zip(_LETTERS.split()[::2], _LETTERS.split()[1::2], strict=True))
"""Each Greek letter, and its name."""
