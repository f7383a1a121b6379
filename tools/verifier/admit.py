"""Step 1: reads a proof and admits only straight-line code.

Nothing of the author's runs as written. Each statement is rebuilt from the few forms below, so whatever
is not listed here cannot be expressed at all.
"""

import ast
import inspect
import re
import textwrap
import warnings
from dataclasses import dataclass, field

from cluewright.formats.limits import MOST_PROOF_BYTES
from cluewright.tools import dsl

MOST_STEPS = 200
MOST_DEPTH = 20
MOST_REFUSALS = 10
LONGEST_STRING = 600  # room for the longest clue

HEADER = ("answer", "clue", "pattern", "direction")
_SIGNATURES = {function.__name__: inspect.signature(function) for function in dsl.FUNCTIONS}
_RESERVED = {*HEADER, *_SIGNATURES, "Action"}
_METHODS = {"upper", "lower", "title", "capitalize", "strip", "replace", "removeprefix", "removesuffix"}
_FENCED = re.compile(r"^[^\n`]*```[^\n`]*\n(.*?)(?:```|\Z)", re.MULTILINE | re.DOTALL)

warnings.filterwarnings("ignore", module="<proof>")  # the parser's remarks on a stranger's style


class Refusal(Exception):
    """The proof cannot be run at all. The arguments are the hints."""


@dataclass(frozen=True)
class Text:
    """An expression whose value is a string: its rebuilt code, and the constants behind it."""

    code: str
    constants: frozenset[str] = frozenset()
    value: str | None = None  # where it is written out, and so need not be run


@dataclass(frozen=True)
class Claim:
    """One condition of an assert. `test` is a DSL function's name, "==", "in", "startswith", "endswith" or "len"."""

    test: str
    arguments: tuple[Text, ...]
    node: ast.expr

    @property
    def written(self) -> list[str]:
        """Its arguments, if none has to be worked out. Most claims are such, and compiling is slow."""
        values = [each.value for each in self.arguments if each.value is not None]
        return values if len(values) == len(self.arguments) else []

    def __str__(self) -> str:
        return f"Line {self.node.lineno}, {_shown(self.node)}"


@dataclass
class Program:
    """An admitted proof. Its `steps` are lines of code, which work out the `claims` that are not `written`."""

    source: str
    header: dict[str, str]
    steps: list[str] = field(default_factory=list)
    claims: list[Claim] = field(default_factory=list)


def admit(source: str) -> Program:
    """The program in a proof, or in a model's reply that holds one in a fenced block."""
    if len(source) > MOST_PROOF_BYTES or len(source.encode(errors="replace")) > MOST_PROOF_BYTES:
        raise Refusal(f"A proof may be at most {MOST_PROOF_BYTES // 1000} kB long.")
    source = source.removeprefix("\ufeff").replace("\r\n", "\n")
    try:
        code, module = _parse(source)
    except Refusal:
        blocks = _FENCED.findall(source)
        if not blocks:
            raise
        # A model that corrects itself puts its final proof last.
        code, module = _parse([*blocks[:1], *(block for block in blocks if "assert" in block)][-1])
    header, body = _unwrap(module)
    reader = _Reader(Program(code, header))
    hints: list[str] = []
    for statement in body:
        try:
            reader.statement(statement)
        except Refusal as refusal:
            hints += refusal.args
        if len(hints) == MOST_REFUSALS:
            break
    if hints:
        raise Refusal(*hints)
    if not reader.program.claims:
        raise Refusal("The proof asserts nothing. Assert the definition, and each piece and indicator of the wordplay.")
    return reader.program


def _parse(code: str) -> tuple[str, ast.Module]:
    code = textwrap.dedent(code).rstrip() + "\n"
    try:
        return code, ast.parse(code, "<proof>")
    except SyntaxError as error:
        raise Refusal(f"Line {error.lineno or 1} is not valid Python: {error.msg}.") from None
    except ValueError, RecursionError, MemoryError:
        raise Refusal("The proof is not valid Python.") from None


def _shown(node: ast.AST) -> str:
    try:
        line = ast.unparse(node).partition("\n")[0]
    except ValueError, RecursionError:
        line = "..."
    line = "".join(sign if sign.isprintable() else " " for sign in line)
    return f"`{line if len(line) <= 120 else line[:117] + '...'}`"


def _refuse(node: ast.expr | ast.stmt, why: str) -> Refusal:
    return Refusal(f"Line {node.lineno}, {_shown(node)}: {why}")


def _is_inert(statement: ast.stmt) -> bool:
    """Whether a statement is one of the flourishes that say nothing: a docstring, `pass` or a printed remark."""
    match statement:
        case ast.Pass() | ast.Expr(ast.Constant()):
            return True
        case ast.Expr(ast.Call(ast.Name("print"), remarks, [])):
            return all(map(_is_remark, remarks))
    return False


def _is_remark(node: ast.expr | None) -> bool:
    match node:
        case ast.JoinedStr(parts):
            return all(map(_is_remark, parts))
        case ast.FormattedValue(value, _, None):
            return _is_remark(value)
    return node is None or isinstance(node, ast.Constant | ast.Name)


def _unwrap(module: ast.Module) -> tuple[dict[str, str], list[ast.stmt]]:
    """The header's values and the body. Bare statements are a body without a header."""
    statements = [statement for statement in module.body if not _is_inert(statement)]
    if not any(isinstance(statement, ast.FunctionDef) for statement in statements):
        return {}, statements
    function, *rest = statements
    if not isinstance(function, ast.FunctionDef) or function.name in _RESERVED or function.decorator_list:
        raise _refuse(function, "a proof is one plain function, `def proof(answer=..., clue=..., pattern=...)`.")
    given = function.args
    names = [argument.arg for argument in given.args]
    annotations = [function.returns, *(argument.annotation for argument in given.args)]
    unusual = given.posonlyargs or given.kwonlyargs or given.vararg or given.kwarg
    if unusual or len(set(names) & set(HEADER)) < len(names) or not all(map(_is_remark, annotations)):
        raise _refuse(function, f"the header takes only {', '.join(HEADER)}.")
    values = list(zip(reversed(names), reversed(given.defaults), strict=False))
    for statement in rest:
        values += _call_arguments(statement, function.name, names)
    header: dict[str, str] = {}
    for name, node in values:
        if not isinstance(node, ast.Constant) or not isinstance(node.value, str | None) and name != "pattern":
            raise _refuse(node, f"the header's {name} must be a plain string.")
        value = _constant(node) if node.value is not None else ""
        if header.setdefault(name, value) != value:
            raise _refuse(node, f"the header already gives another {name}.")
    body = function.body
    if isinstance(body[-1], ast.Return) and _is_remark(body[-1].value):
        body = body[:-1]
    return header, body


def _call_arguments(statement: ast.stmt, function: str, names: list[str]) -> list[tuple[str, ast.expr]]:
    """What the closing call of the proof passes to it."""
    match statement:
        case ast.If(ast.Compare(ast.Name("__name__"), [ast.Eq()], [ast.Constant("__main__")]), body, []):
            calls = (inner for inner in body if not _is_inert(inner))
            return [value for call in calls for value in _call_arguments(call, function, names)]
        case ast.Expr(ast.Call(ast.Name(called), arguments, keywords)) if called == function:
            named = [(keyword.arg or "", keyword.value) for keyword in keywords]
            if len(arguments) <= len(names) and all(name in names for name, _ in named):
                return [*zip(names, arguments, strict=False), *named]
    raise _refuse(statement, f"only a call of {function}() may follow the function.")


def _constant(node: ast.Constant) -> str:
    if isinstance(node.value, str) and len(node.value) <= LONGEST_STRING:
        return node.value
    if (number := _number(node)) is not None:
        return str(number)
    raise _refuse(node, f"expected a string of at most {LONGEST_STRING} characters.")


def _number(node: ast.expr) -> int | None:
    match node:
        case ast.Constant(int(number)) if number <= LONGEST_STRING and not isinstance(number, bool):
            return number
        case ast.UnaryOp(ast.USub(), ast.Constant(int(number))) if number <= LONGEST_STRING:
            return -number
    return None


def _setting(value: str) -> Text:
    """An action, a pattern or a length: no string of the wordplay."""
    return Text(repr(value), value=value)


def _built(template: str, *parts: Text) -> Text:
    code = template.format(", ".join(part.code for part in parts))
    return Text(code, frozenset(constant for part in parts for constant in part.constants))


class _Reader:
    """Rebuilds a proof's body, statement by statement."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self.variables = {name: Text(name) for name in HEADER}

    def statement(self, node: ast.stmt) -> None:
        match node:
            case ast.Assert(test, message) if _is_remark(message):
                self.condition(test, 0)
            case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)) if len(targets) == len(values):
                for target, value in zip(targets, [self.text(value, 0) for value in values], strict=True):
                    self.assign(target, value)
            case ast.Assign([target], assigned) | ast.AnnAssign(target, ast.Name(), ast.expr() as assigned):
                self.assign(target, self.text(assigned, 0))
            case ast.AugAssign(target, ast.Add(), added):
                self.assign(target, _built("add({})", self.text(target, 0), self.text(added, 0)))
            case _ if not _is_inert(node):
                raise _refuse(node, "a proof is straight-line code: only asserts and assignments of strings.")

    def step(self, node: ast.expr, code: str) -> None:
        if len(self.program.steps) == MOST_STEPS:
            raise _refuse(node, f"a proof may have at most {MOST_STEPS} steps.")
        self.program.steps.append(code)

    def assign(self, target: ast.expr, value: Text) -> None:
        if not isinstance(target, ast.Name) or target.id in _RESERVED:
            raise _refuse(target, "this cannot be assigned; the header's names and the DSL's are fixed.")
        slot = f"text{len(self.program.steps)}"
        self.step(target, f"{slot} = {value.code}")
        self.variables[target.id] = Text(slot, value.constants)

    def claim(self, node: ast.expr, test: str, *arguments: Text) -> None:
        claim = Claim(test, arguments, node)
        self.step(node, "" if claim.written else _built("claim(lambda: [{}])", *arguments).code)
        self.program.claims.append(claim)

    def condition(self, node: ast.expr, depth: int) -> None:
        match node:
            case ast.BoolOp(ast.And(), conditions) if depth < MOST_DEPTH:
                for condition in conditions:
                    self.condition(condition, depth + 1)
            case ast.Compare(ast.Call() as call, [ast.Eq() | ast.Is()], [ast.Constant(True)]):
                self.condition(call, depth)
            case ast.Call(ast.Name(name)) if name in _SIGNATURES:
                self.claim(node, name, *self.arguments(node, name))
            case ast.Call(ast.Attribute(whole, "startswith" | "endswith" as test), [part], []):
                self.claim(node, test, self.text(part, depth), self.text(whole, depth))
            case ast.Compare(part, [ast.In()], [whole]):
                self.claim(node, "in", self.text(part, depth), self.text(whole, depth))
            case ast.Compare(
                ast.Call(ast.Name("sorted"), [letters], []), [ast.Eq()], [ast.Call(ast.Name("sorted"), [word], [])]
            ):
                self.claim(node, "is_anagram", self.text(letters, depth), self.text(word, depth))
            case ast.Compare(ast.Call(ast.Name("len"), [whole], []), [ast.Eq()], [size]) if _number(size):
                self.claim(node, "len", self.text(whole, depth), _setting(str(_number(size))))
            case ast.Compare(ast.Call(ast.Name(name))) if name in _SIGNATURES:
                raise _refuse(node, "assert the call itself; a check that fails is no part of a proof.")
            case ast.Compare(first, signs, others) if all(isinstance(sign, ast.Eq) for sign in signs):
                self.claim(node, "==", *(self.text(side, depth) for side in [first, *others]))
            case _:
                raise _refuse(node, "assert only DSL calls, `==` and `in` between strings, joined by `and`.")

    def arguments(self, call: ast.Call, name: str) -> list[Text]:
        signature = _SIGNATURES[name]
        try:
            bound = signature.bind(*call.args, **{keyword.arg or "": keyword.value for keyword in call.keywords})
        except TypeError:
            raise _refuse(call, f"the call is {name}({', '.join(signature.parameters)}).") from None
        return [self.argument(parameter, node) for parameter, node in bound.arguments.items()]

    def argument(self, parameter: str, node: ast.expr) -> Text:
        match parameter, node:
            case "action", ast.Attribute(ast.Name("Action"), name) | ast.Constant(str(name)) if name in list(
                dsl.Action
            ):
                return _setting(name)
            case "action", _:
                raise _refuse(node, f"the actions are {', '.join(f'Action.{action}' for action in dsl.Action)}.")
            case "pattern", ast.Constant() as constant:
                return _setting(_constant(constant))
        return self.text(node, 0)

    def text(self, node: ast.expr, depth: int) -> Text:
        if depth > MOST_DEPTH:
            raise Refusal(f"Line {node.lineno} is nested too deeply.")

        def each(*nodes: ast.expr) -> list[Text]:
            return [self.text(inner, depth + 1) for inner in nodes]

        match node:
            case ast.Constant(str()):
                return Text(repr(_constant(node)), frozenset([_constant(node)]), _constant(node))
            case ast.Name(name):
                if name not in self.variables:
                    raise _refuse(node, "this name has not been given a string.")
                return self.variables[name]
            case ast.BinOp(_, ast.Add(), _):
                return _built("add({})", *each(*_terms(node)))
            case ast.JoinedStr(parts):
                return _built("add({})", *each(*parts))
            case ast.FormattedValue(value, -1, None):
                return self.text(value, depth + 1)
            case ast.Subscript(whole, ast.Slice(lower, upper, step)):
                bounds = ":".join(str(self.index(bound)) if bound else "" for bound in (lower, upper, step))
                return _built(f"{{}}[{bounds}]", *each(whole))
            case ast.Subscript(whole, index):
                return _built(f"{{}}[{self.index(index)}]", *each(whole))
            case ast.Call(ast.Attribute(ast.Constant(""), "join"), [ast.Call(ast.Name("reversed"), [whole], [])], []):
                return _built("{}[::-1]", *each(whole))
            case ast.Call(ast.Attribute(glue, "join"), [ast.List(parts) | ast.Tuple(parts)], []):
                return _built("join({})", *each(glue, *parts))
            case ast.Call(ast.Attribute(whole, "replace"), [old, new, count], []):
                return _built(f"method('replace', {{}}, {self.index(count)})", *each(whole, old, new))
            case ast.Call(ast.Attribute(whole, name), arguments, []) if name in _METHODS:
                return _built(f"method({name!r}, {{}})", *each(whole, *arguments))
        raise _refuse(node, "expected a string: a constant, a variable, `+`, a slice, or a method such as replace().")

    @staticmethod
    def index(node: ast.expr) -> int:
        if (number := _number(node)) is None:
            raise _refuse(node, "expected a small whole number.")
        return number


def _terms(node: ast.expr) -> list[ast.expr]:
    """The terms of a sum, found without recursion since a long one is a deep tree."""
    terms = []
    while isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add):
        terms.append(node.right)
        node = node.left
    return [node, *reversed(terms)]
