//! Lowers Ruff's syntax tree of a Python module.

mod expressions;

use std::cell::RefCell;

use foldhash::HashSet;
use ruff_python_ast::{self as ast, Expr, PySourceType, Stmt};
use ruff_text_size::Ranged;

use super::builder::Builder;
use super::ir::{
    BASE_CLASS_VARIABLE, Binding, CONSTRUCTOR_MEMBER, Class, Field, FunctionKind, ImportSelection, Node,
    RECEIVER_VARIABLE,
};

/// Parses and lowers the code of `builder`. The parser recovers from syntax errors.
pub(super) fn lower_module<'a>(builder: &Builder<'a>) -> Node<'a> {
    let parsed = ruff_python_parser::parse_unchecked_source(builder.code, PySourceType::Python);
    Lowering { builder, nonlocal_names: RefCell::default() }.lower_block(parsed.suite())
}

struct Lowering<'b, 'a> {
    builder: &'b Builder<'a>,
    /// The names that the current function declares `global` or `nonlocal`.
    nonlocal_names: RefCell<HashSet<&'a str>>,
}

fn get_position(node: &impl Ranged) -> usize {
    node.start().to_usize()
}

impl<'a> Lowering<'_, 'a> {
    /// Returns the identifier `name` of `node`, borrowed from the code unless it was normalized.
    fn intern_name(&self, name: &str, node: &impl Ranged) -> &'a str {
        self.builder.intern_name(name, get_position(node))
    }

    fn intern_identifier(&self, identifier: &ast::Identifier) -> &'a str {
        self.intern_name(identifier, identifier)
    }

    fn lower_block(&self, statements: &[Stmt]) -> Node<'a> {
        let lower_at = |index| statements.get(index).map_or(Node::EMPTY, |statement| self.lower_statement(statement));
        Node::Sequence(self.builder.collect_slice((0..statements.len() + 1).map(lower_at)))
    }

    fn assign_value(&self, target: Node<'a>, value: Node<'a>) -> Node<'a> {
        let is_nonlocal = matches!(target, Node::Name(name) if self.nonlocal_names.borrow().contains(name));
        self.builder.build_assign(target, value, if is_nonlocal { Binding::Existing } else { Binding::Function })
    }

    fn build_sequence(&self, nodes: impl IntoIterator<Item = Node<'a>>) -> Node<'a> {
        self.builder.combine_nodes(Node::Sequence, &Vec::from_iter(nodes))
    }

    /// Returns a node that evaluates at most one of `branches`.
    fn build_branches(&self, branches: impl IntoIterator<Item = Node<'a>>) -> Node<'a> {
        self.builder.combine_nodes(Node::Choice, &Vec::from_iter(branches.into_iter().chain([Node::EMPTY])))
    }

    fn lower_statement(&self, statement: &Stmt) -> Node<'a> {
        self.builder.nest_node(get_position(statement), || self.lower_statement_kind(statement))
    }

    fn lower_statement_kind(&self, statement: &Stmt) -> Node<'a> {
        let builder = self.builder;
        match statement {
            Stmt::FunctionDef(function) => {
                let value = self.lower_function(function, FunctionKind::Plain);
                self.assign_value(Node::Name(self.intern_identifier(&function.name)), value)
            }
            Stmt::ClassDef(class) => {
                self.assign_value(Node::Name(self.intern_identifier(&class.name)), self.lower_class(class))
            }
            Stmt::Return(statement) => builder.build_return(self.lower_optional(statement.value.as_deref())),
            Stmt::Assign(assign) => {
                let assign_target = |value, target| self.assign_value(self.lower_expression(target), value);
                assign.targets.iter().rfold(self.lower_expression(&assign.value), assign_target)
            }
            Stmt::AugAssign(assign) => {
                let target = self.lower_expression(&assign.target);
                let operands = [target, self.lower_expression(&assign.value)];
                self.assign_value(target, self.lower_operation(assign.op, &operands, get_position(assign)))
            }
            Stmt::AnnAssign(assign) => {
                let value = assign.value.as_deref().map(|value| self.lower_expression(value));
                let assignment = value.map(|value| self.assign_value(self.lower_expression(&assign.target), value));
                self.build_sequence([self.lower_annotation(Some(&assign.annotation))].into_iter().chain(assignment))
            }
            Stmt::For(statement) => {
                let (target, collection) =
                    (self.lower_expression(&statement.target), self.lower_expression(&statement.iter));
                let body = builder.build_loop(target, collection, self.lower_block(&statement.body));
                self.build_sequence([body, self.lower_block(&statement.orelse)])
            }
            Stmt::While(statement) => {
                let body = builder.build_optional(self.lower_block(&statement.body));
                self.build_sequence([self.lower_expression(&statement.test), body, self.lower_block(&statement.orelse)])
            }
            Stmt::If(statement) => self.lower_if(statement),
            Stmt::With(statement) => {
                let bind_item = |item: &ast::WithItem| {
                    let value = self.lower_expression(&item.context_expr);
                    self.assign_value(self.lower_optional(item.optional_vars.as_deref()), value)
                };
                self.build_sequence(statement.items.iter().map(bind_item).chain([self.lower_block(&statement.body)]))
            }
            Stmt::Match(statement) => {
                let lower_case = |case: &ast::MatchCase| {
                    self.build_sequence([self.lower_optional(case.guard.as_deref()), self.lower_block(&case.body)])
                };
                let cases = self.build_branches(statement.cases.iter().map(lower_case));
                self.build_sequence([self.lower_expression(&statement.subject), cases])
            }
            Stmt::Try(statement) => {
                let lower_handler = |ast::ExceptHandler::ExceptHandler(handler): &ast::ExceptHandler| {
                    self.build_sequence([
                        self.lower_optional(handler.type_.as_deref()),
                        self.lower_block(&handler.body),
                    ])
                };
                let body = self.lower_block(&statement.body);
                let handlers = self.build_branches(statement.handlers.iter().map(lower_handler));
                self.build_sequence([
                    body,
                    handlers,
                    self.lower_block(&statement.orelse),
                    self.lower_block(&statement.finalbody),
                ])
            }
            Stmt::Raise(raise) => {
                self.build_sequence([&raise.exc, &raise.cause].map(|it| self.lower_optional(it.as_deref())))
            }
            Stmt::Assert(assert) => {
                self.build_sequence([self.lower_expression(&assert.test), self.lower_optional(assert.msg.as_deref())])
            }
            Stmt::Delete(delete) => Node::Sequence(self.lower_expressions(&delete.targets)),
            Stmt::Import(import) => self.build_sequence(import.names.iter().map(|alias| self.lower_import(alias))),
            Stmt::ImportFrom(import) => self.lower_import_from(import),
            Stmt::Global(ast::StmtGlobal { names, .. }) | Stmt::Nonlocal(ast::StmtNonlocal { names, .. }) => {
                self.nonlocal_names.borrow_mut().extend(names.iter().map(|name| self.intern_identifier(name)));
                Node::Unknown
            }
            // A docstring is prose, like a comment.
            Stmt::Expr(statement) if statement.value.is_string_literal_expr() => Node::Unknown,
            Stmt::Expr(statement) => self.lower_expression(&statement.value),
            Stmt::TypeAlias(_) | Stmt::Pass(_) | Stmt::Break(_) | Stmt::Continue(_) | Stmt::IpyEscapeCommand(_) => {
                Node::Unknown
            }
        }
    }

    /// Lowers a type annotation only if it is a call or a subscript, which can run code.
    fn lower_annotation(&self, annotation: Option<&Expr>) -> Node<'a> {
        let has_call = |annotation: &&Expr| {
            self.builder
                .code
                .get(get_position(annotation)..annotation.end().to_usize())
                .is_some_and(|it| it.contains('('))
        };
        self.lower_optional(annotation.filter(has_call))
    }

    fn lower_if(&self, statement: &ast::StmtIf) -> Node<'a> {
        let mut nodes = vec![self.lower_expression(&statement.test)];
        let mut branches = vec![self.lower_block(&statement.body)];
        for clause in &statement.elif_else_clauses {
            nodes.push(self.lower_optional(clause.test.as_ref()));
            branches.push(self.lower_block(&clause.body));
        }
        if statement.elif_else_clauses.last().is_none_or(|clause| clause.test.is_some()) {
            branches.push(Node::EMPTY);
        }
        nodes.push(Node::Choice(self.builder.copy_slice(&branches)));
        self.build_sequence(nodes)
    }

    /// Lowers `import a.b` and `import a.b as c`.
    fn lower_import(&self, alias: &ast::Alias) -> Node<'a> {
        let builder = self.builder;
        let path = builder.copy_text(&alias.name.replace('.', "/"));
        let module = builder.build_import(path, ImportSelection::Module);
        match (&alias.asname, path.split_once('/')) {
            (Some(name), _) => self.assign_value(Node::Name(self.intern_identifier(name)), module),
            (None, None) => self.assign_value(Node::Name(path), module),
            (None, Some((package, submodule))) => self.build_sequence([
                self.assign_value(Node::Name(package), builder.build_import(package, ImportSelection::Module)),
                self.assign_value(builder.build_member(Node::Name(package), submodule, get_position(alias)), module),
            ]),
        }
    }

    fn lower_import_from(&self, import: &ast::StmtImportFrom) -> Node<'a> {
        let directory =
            if import.level == 0 { String::new() } else { format!("./{}", "../".repeat(import.level as usize - 1)) };
        let module = import.module.as_ref().map_or_default(|module| module.replace('.', "/"));
        let module = self.builder.copy_text(&(directory + &module));
        self.build_sequence(import.names.iter().map(|alias| match self.intern_identifier(&alias.name) {
            "*" => self.builder.build_import(module, ImportSelection::All),
            name => {
                let variable = alias.asname.as_ref().map_or(name, |name| self.intern_identifier(name));
                self.assign_value(
                    Node::Name(variable),
                    self.builder.build_import(module, ImportSelection::Member(name)),
                )
            }
        }))
    }

    fn lower_parameters(&self, parameters: &ast::Parameters) -> Vec<Node<'a>> {
        let to_name = |parameter: &ast::Parameter| Node::Name(self.intern_identifier(&parameter.name));
        let lower_parameter = |parameter: &ast::ParameterWithDefault| match &parameter.default {
            Some(default) => {
                Node::Choice(self.builder.copy_slice(&[to_name(&parameter.parameter), self.lower_expression(default)]))
            }
            None => to_name(&parameter.parameter),
        };
        let lower_rest = |parameter: &Option<Box<ast::Parameter>>| {
            parameter.as_deref().map(|it| self.builder.build_spread(to_name(it)))
        };
        let mut targets = Vec::from_iter(parameters.posonlyargs.iter().chain(&parameters.args).map(lower_parameter));
        targets.extend(lower_rest(&parameters.vararg));
        targets.extend(parameters.kwonlyargs.iter().map(lower_parameter));
        targets.extend(lower_rest(&parameters.kwarg));
        targets
    }

    /// Lowers `function` with its decorators, which are assumed to return it unchanged.
    fn lower_function(&self, function: &ast::StmtFunctionDef, kind: FunctionKind) -> Node<'a> {
        let builder = self.builder;
        let has_decorator = |name: &str| {
            function
                .decorator_list
                .iter()
                .any(|it| it.expression.as_name_expr().is_some_and(|it| it.id.ends_with(name)))
        };
        let kind = match kind {
            FunctionKind::Method if has_decorator("staticmethod") => FunctionKind::Plain,
            FunctionKind::Method if has_decorator("property") => FunctionKind::Getter,
            kind => kind,
        };
        let mut parameters = self.lower_parameters(&function.parameters);
        let outer_names = self.nonlocal_names.take();
        let mut body = self.lower_block(&function.body);
        if kind != FunctionKind::Plain && matches!(parameters.first(), Some(Node::Name(_))) {
            body = self.build_sequence([self.assign_value(parameters.remove(0), Node::Name(RECEIVER_VARIABLE)), body]);
        }
        self.nonlocal_names.replace(outer_names);
        let annotations = function.parameters.iter().map(|it| it.annotation()).chain([function.returns.as_deref()]);
        let annotations = annotations.map(|it| self.lower_annotation(it)).filter(|it| !matches!(it, Node::Unknown));
        let decorators = function.decorator_list.iter().map(|decorator| self.lower_expression(&decorator.expression));
        self.build_sequence(decorators.chain(annotations).chain([builder.build_function(kind, &parameters, body)]))
    }

    fn lower_class(&self, class: &ast::StmtClassDef) -> Node<'a> {
        let builder = self.builder;
        let mut members = Vec::new();
        let mut field_names = Vec::new();
        for statement in &class.body {
            let (name, value) = match statement {
                Stmt::FunctionDef(function) => {
                    let value = builder
                        .nest_node(get_position(function), || self.lower_function(function, FunctionKind::Method));
                    (
                        if &function.name == "__init__" {
                            CONSTRUCTOR_MEMBER
                        } else {
                            self.intern_identifier(&function.name)
                        },
                        value,
                    )
                }
                Stmt::AnnAssign(ast::StmtAnnAssign { target, .. }) if let Expr::Name(name) = &**target => {
                    (*field_names.push_mut(self.intern_name(&name.id, name)), self.lower_statement(statement))
                }
                Stmt::Assign(assign) if let [Expr::Name(name)] = &*assign.targets => {
                    (self.intern_name(&name.id, name), self.lower_statement(statement))
                }
                _ => ("", self.lower_statement(statement)),
            };
            members.push(Field { key: Node::from_text(name), value });
        }
        if !field_names.is_empty() {
            members.insert(0, self.build_dataclass_constructor(&field_names, get_position(class)));
        }
        let arguments =
            class.arguments.iter().flat_map(|it| it.keywords.iter().map(|it| &it.value).chain(it.args.iter().rev()));
        let decorators = class.decorator_list.iter().map(|decorator| &decorator.expression);
        let base = self.build_sequence(decorators.chain(arguments).map(|it| self.lower_expression(it)));
        Node::Class(builder.arena.alloc(Class { base, members: builder.copy_slice(&members) }))
    }

    /// Returns a constructor that stores one argument in each of the fields `names`. The class has their defaults.
    fn build_dataclass_constructor(&self, names: &[&'a str], position: usize) -> Field<'a> {
        let build_field = |name: &'a str| self.builder.build_member(Node::Name(RECEIVER_VARIABLE), name, position);
        let store_field = |name: &&'a str| self.assign_value(build_field(name), Node::Name(name));
        let build_parameter =
            |name: &&'a str| Node::Choice(self.builder.copy_slice(&[Node::Name(name), build_field(name)]));
        let parameters = Vec::from_iter(names.iter().map(build_parameter));
        let body = self.build_sequence(names.iter().map(store_field));
        Field {
            key: Node::from_text(CONSTRUCTOR_MEMBER),
            value: self.builder.build_function(FunctionKind::Method, &parameters, body),
        }
    }

    /// Lowers `object.name`, where `object` may be `super()`.
    fn lower_attribute(&self, attribute: &ast::ExprAttribute) -> Node<'a> {
        let is_super = attribute.value.as_call_expr().is_some_and(|call| {
            call.arguments.is_empty() && call.func.as_name_expr().is_some_and(|name| name.id == BASE_CLASS_VARIABLE)
        });
        let object = if is_super { Node::Name(BASE_CLASS_VARIABLE) } else { self.lower_expression(&attribute.value) };
        let name =
            if &attribute.attr == "__init__" { CONSTRUCTOR_MEMBER } else { self.intern_identifier(&attribute.attr) };
        self.builder.build_member(object, name, get_position(&attribute.attr))
    }
}
