"""Which of the notebook's names a piece of code reads, defines and changes."""

import ast

from IPython.core.inputtransformer2 import TransformerManager

# The methods that change a list, dict, set or array in place.
IN_PLACE = {"append", "extend", "insert", "remove", "sort", "reverse", "update", "add", "fill"}
Function = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda
Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp


def parse(source: str) -> ast.Module:
    """A cell's code, magics included. Running the cell is what reports a syntax error."""
    try:
        return ast.parse(TransformerManager().transform_cell(source))
    except SyntaxError:
        return ast.parse("")


class Names(ast.NodeVisitor):
    """Follows the code in the order in which Python runs it."""

    def __init__(self, *code: ast.AST) -> None:
        self.read: set[str] = set()  # before this code has defined them
        self.defined: list[str] = []
        self.imported: set[str] = set()
        self.changed: set[str] = set()  # in place
        self.read_by: dict[str, set[str]] = {}  # what each function reads, once it is called
        self._follow(*code)

    def _follow(self, *nodes: ast.AST | None) -> None:
        for node in nodes:
            if node is not None:
                self.visit(node)

    def _read(self, names: set[str]) -> None:
        needed = with_needs(names, self.read_by)
        self.read |= needed.difference(self.defined)

    def _change(self, target: ast.expr) -> None:
        while isinstance(target, ast.Attribute | ast.Subscript):
            target = target.value
        if isinstance(target, ast.Name):
            self.changed.add(target.id)

    def visit_Name(self, node: ast.Name) -> None:
        if isinstance(node.ctx, ast.Store):
            self.defined.append(node.id)
        else:
            self._read({node.id})

    def visit_alias(self, node: ast.alias) -> None:
        name = node.asname or node.name.split(".")[0]
        self.defined.append(name)
        self.imported.add(name)

    def visit_Assign(self, node: ast.Assign) -> None:
        self._follow(node.value, *node.targets)
        if isinstance(node.value, ast.Lambda):
            self.read_by |= dict.fromkeys(Names(*node.targets).defined, _free(node.value))

    def visit_AnnAssign(self, node: ast.AnnAssign | ast.NamedExpr) -> None:
        if node.value:
            self._follow(node.value, node.target)

    visit_NamedExpr = visit_AnnAssign

    def visit_AugAssign(self, node: ast.AugAssign) -> None:
        if isinstance(node.target, ast.Name):
            self._read({node.target.id})
        self._follow(node.value, node.target)

    def visit_For(self, node: ast.For) -> None:
        self._follow(node.iter, node.target, *node.body, *node.orelse)

    def visit_Subscript(self, node: ast.Subscript | ast.Attribute) -> None:
        if isinstance(node.ctx, ast.Store):
            self._change(node)
        self.generic_visit(node)

    visit_Attribute = visit_Subscript

    def visit_Expr(self, node: ast.Expr) -> None:
        match node.value:
            case ast.Call(func=ast.Attribute(value=owner, attr=method)) if method in IN_PLACE:
                self._change(owner)
        self.generic_visit(node)

    def visit_FunctionDef(self, node: ast.FunctionDef | ast.AsyncFunctionDef) -> None:
        self._follow(*node.decorator_list, node.args)
        self.defined.append(node.name)
        self.read_by[node.name] = _free(node)

    visit_AsyncFunctionDef = visit_FunctionDef

    def visit_Lambda(self, node: ast.Lambda) -> None:
        self._follow(node.args)
        self._read(_free(node))

    def visit_ClassDef(self, node: ast.ClassDef) -> None:
        inside = Names(*node.decorator_list, *node.bases, *node.body)
        self._read(inside.read)
        self.defined.append(node.name)
        self.read_by[node.name] = set().union(*inside.read_by.values())

    def visit_ListComp(self, node: Comprehension) -> None:
        steps: list[ast.expr] = []
        for loop in node.generators:
            steps += [loop.iter, loop.target, *loop.ifs]
        steps += [node.key, node.value] if isinstance(node, ast.DictComp) else [node.elt]
        self._read(Names(*steps).read)

    visit_SetComp = visit_DictComp = visit_GeneratorExp = visit_ListComp


def with_needs(names: set[str], read_by: dict[str, set[str]]) -> set[str]:
    """These names, and all that the functions among them read."""
    more = names.union(*(read_by.get(name, ()) for name in names))
    return names if more == names else with_needs(more, read_by)


def _free(function: Function) -> set[str]:
    """What a function reads from outside itself."""
    body = Names(function.body) if isinstance(function, ast.Lambda) else Names(*function.body)
    parameters = {node.arg for node in ast.walk(function.args) if isinstance(node, ast.arg)}
    return body.read - parameters
