"""True claims are verified, false ones refuted, and the rest left open."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from coursemake.lessons.algebra.compare import compare


def check(claim):
    """Checks `left = right; x positive`."""
    equation, *domains = claim.split("; ")
    return compare(*equation.split(" = "), assume=dict(map(str.split, domains)), seconds=60)


TRUE = """
0.1 + 0.2 = 0.3
1.5e3 + 2e-3 = 1500.002
2^3^2 = 512
-2^2 = -4
6 − 2 × 3 ÷ 4 = Rational(9, 2)
5! = 120
3(x+1) - 2x = x + 3
(a+b)(a-b) = a² - b²
a(b+c) = a b + a c
(x^2-1)/(x-1) = x + 1
lambda*N + S*gamma + beta = β + γ S + N λ
x1 + x_1 = 2x1
E/c^2 * c = E/c; E positive
e^(I π) = -1
sin(x)^2 + cos(x)^2 = 1
sin(2θ) = 2sin(theta)cos(theta)
tan(x/2) = sin(x)/(1 + cos(x))
exp(I x) = cos(x) + I sin(x)
cos(pi/7) - cos(2pi/7) + cos(3pi/7) = 1/2
atan(1) = pi/4
sign(sin(1)^2 + cos(1)^2 - 1) = 0
sqrt(3 + 2sqrt(2)) = 1 + sqrt(2)
sqrt(x^2) = Abs(x)
sqrt(x^2) = x; x positive
sqrt(x^2) = -x; x negative
cbrt(-8) = -2
cbrt(x^3) = x
log(8, 2) + log10(1000) + ln(E) = 7
log(x y) = log(x) + log(y); x positive; y positive
a^m * a^n = a^(m+n)
sin(n pi) = 0; n integer
z*conjugate(z) = Abs(z)^2; z complex
Max(a, b) + Min(a, b) = a + b
floor(-2.5) + ceil(2.1) = 0
gcd(12, 18) + lcm(4, 6) + Mod(-1, 5) = 22
binomial(n, 2) = n(n-1)/2
factorial(n+1) = (n+1) n!; n natural
round(pi, 2) = 3.14
round(2.5) - round(-0.5) = 4
diff(x**2, x) = 2*x
diff(x^n, x) = n x^(n-1)
diff(x^3 y^2, x, 2, y) = 12 x y
diff(f(x) g(x), x) = diff(f(x), x) g(x) + f(x) diff(g(x), x)
diff(sin(f(x)), x) = cos(f(x)) f(x).diff(x)
diff(sin(pi n), n) = pi cos(pi n); n integer
subs(diff(x^3, x), x, 2) = 12
(x^2 + 1).subs(x, y + 1) = y^2 + 2y + 2
subs(diff(x y, x), y, x + 1) = x + 1
subs(sqrt(x^2), x, -1) = 1; x positive
integrate(x^2, (x, 0, 3)) = 9
integrate(exp(-x^2), (x, -oo, oo)) = sqrt(pi)
integrate(x y, (x, 0, y), (y, 0, 2)) = 2
integrate(Abs(x), (x, -1, 1)) = 1; x positive
diff(integrate(f(t), (t, 0, x)), x) = f(x)
integrate(2x, x) = x^2
integrate(1/x, x) = ln(abs(x)) + C
integrate(x exp(x), x) = x exp(x) - integrate(exp(x), x)
diff(integrate(f(x), x), x) = f(x)
limit(sin(x)/x, x, 0) = 1
limit((1 + 1/n)^n, n, ∞) = e
limit(((x+h)^2 - x^2)/h, h, 0) = 2x
limit(1/x, x, 0, '+') = oo
limit(Abs(x)/x, x, 0, dir="-") = -1
Sum(k, (k, 1, n)) = n(n+1)/2
summation(1/k^2, (k, 1, oo)) = pi^2/6
Sum(r^k, (k, 0, n)) = (1 - r^(n+1))/(1 - r)
Sum(binomial(n, k), (k, 0, n)) = 2^n
Sum(x^k/k!, (k, 0, oo)) = exp(x)
Product(k, (k, 1, n)) = n!
det(Matrix([[a, b], [c, d]])) = a d - b c
Matrix([[1, 2], [3, 4]]) * Matrix([x, y]) = Matrix([x + 2y, 3x + 4y])
Matrix([[2, 0], [0, 4]])^-1 = Matrix([[2, 0], [0, 1]])/4
2*factor(x^2 - 1) = expand(2(x-1)(x+1))
"""

FALSE = """
pi = 3.14159265358979323846264338327950288
1/3 = 0.333333333333333333333333333
exp(-1000) = 0
10^5000 + 1 = 10^5000
(a+b)^2 = a^2 + b^2
x = y
sqrt(x^2) = x
Abs(x y) = x y
Abs(x + y) = Abs(x) + Abs(y)
sqrt(x) sqrt(y) = sqrt(x y)
sin(n pi) = 0
floor(x) = x
asin(sin(x)) = x
sign(x)^2 = 1
Abs(z)^2 = z^2; z complex
gcd(n, 2) = 1; n integer
round(pi, 3) = 3.141
f(x + y) = f(x) + f(y)
diff(f(x) g(x), x) = diff(f(x), x) diff(g(x), x)
integrate(2x, x) = x^3
integrate(cos(x), x) = -sin(x) + C
integrate(1/x^2, (x, -1, 1)) = -2
Sum(k, (k, 1, n)) = n^2
Sum(1/k, (k, 1, oo)) = 2
Sum(2^k, (k, 0, oo)) = -1
limit(1/x, x, 0, '-') = oo
Matrix([[1, 2], [3, 4]])^2 = Matrix([[1, 4], [9, 16]])
Matrix([x, 1]) = Matrix([y, 1])
"""

OPEN = """
1/0 = 1/0
0/0 = 1
1/(1/0) = 0
oo - oo = 0
log(0) = log(0)
log(5, 0) = 0
tan(pi/2) = oo
(x-x)/(x-x) = 1
0/(sin(x)^2 + cos(x)^2 - 1) = 0
subs(x/x, x, 0) = 1
subs(diff(Abs(x), x), x, 0) = 0
limit(1/x, x, 0) = oo
limit(Abs(x)/x, x, 0) = 1
limit(Abs(x)/x, x, 0) = 1; x positive
limit(sin(x), x, oo) = limit(sin(x), x, oo)
limit(f(x), x, 0) = f(0)
Sum((-1)^k, (k, 0, oo)) = 1 - Sum((-1)^k, (k, 0, oo))
integrate(0, x) = oo
subs(integrate(x y, x), y, x) = x^3/3
Sum(k, (k, 5, 1)) = -9
Sum(1, (k, 1, 2.5)) = 2.5
integrate(1/x, (x, -1, 1)) = 0
x integrate(1, x) = x^2
integrate(1, x)^2 = x^2
subs(integrate(2x, x), x, 3) = 7
Max(x, 1000) = 1000
Matrix([1, 2]) = Matrix([[1, 2]])
Matrix([1, 2]) + 1 = Matrix([2, 3])
Abs(Matrix([[-1]])) = Matrix([[1]])
9**9**9**9 = 1
"""


@pytest.mark.parametrize(
    ("claim", "status"),
    [
        (claim, status)
        for claims, status in ((TRUE, "verified"), (FALSE, "refuted"), (OPEN, "unverified"))
        for claim in claims.strip().splitlines()
    ],
)
def test_status(claim, status):
    result = check(claim)
    assert result.status == status, result.found


@pytest.mark.parametrize(
    ("claim", "found"),
    [
        ("diff(x**2, x) = x**2", "the left side is 2*x; at x = 3 the sides are 6 and 9"),
        ("sqrt(x**2) = x", "the left side is Abs(x); at x = -2 the sides are 2 and -2"),
        ("2 + 2 = 5", "the left side is 4 and the right side is 5"),
        ("pi = 3", "the left side is pi (about 3.14159) and the right side is 3"),
        ("1 = 1/0", "the right side can't be checked: it divides by zero"),
        ("integrate(1, x) = x + 7", "after differentiating both sides, the sides are equal"),
        (
            "9**9**9**9 = 1",
            "the left side can't be checked: a number in it is too large to work out",
        ),
    ],
)
def test_the_teacher_is_told_what_was_found(claim, found):
    assert check(claim).found == found


def combined(parts):
    forms = ["({} + {})", "({} - {})", "({} * {})", "({} / (1 + {}^2))", "(sin({}) + {})"]
    return st.builds(str.format, st.sampled_from(forms), parts, parts)


terms = st.recursive(
    st.sampled_from(["x", "y", "2", "0.3", "pi", "Abs(x)"]), combined, max_leaves=3
)
rewrites = st.builds(
    lambda law, a, b: law.format(a=a, b=b),
    st.sampled_from(
        [
            "{a} * {b} = {b} * {a}",
            "({a} + {b})^2 = {a}^2 + 2*{a}*{b} + {b}^2",
            "{a} = {a} * (sin({b})^2 + cos({b})^2)",
            "exp({a} + {b}) = exp({a}) * exp({b})",
            "sqrt({a}^2) = Abs({a})",
            "diff({a} * {b}, y) = diff({a}, y) * {b} + {a} * diff({b}, y)",
        ]
    ),
    terms,
    terms,
)


@given(rewrites)
def test_a_rewrite_is_never_refuted(claim):
    assert compare(*claim.split(" = "), seconds=2).status != "refuted"


@given(rewrites, st.sampled_from(["1", "x", "1e-40", "Abs(y) - y", "sin(pi x)", "x - y"]))
def test_a_perturbed_rewrite_is_never_verified(claim, error):
    assert compare(*f"{claim} + {error}".split(" = "), seconds=2).status != "verified"
