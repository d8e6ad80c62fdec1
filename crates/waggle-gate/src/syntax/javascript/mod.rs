//! Lowers Oxc's syntax tree of a JavaScript or TypeScript program.

mod expressions;
mod functions;
mod modules;
mod patterns;

use oxc_allocator::Allocator;
use oxc_ast::ast::{self, Declaration, Statement};
use oxc_parser::{ParseOptions, Parser};
use oxc_span::{GetSpan, SourceType, Span};

use super::builder::Builder;
use super::ir::{Binding, Node};
use crate::code::JavaScriptSyntax;

/// Parses and lowers the code of `builder`. Returns `None` if it has a syntax error that the parser cannot recover from.
pub(super) fn lower_program<'a>(builder: &Builder<'a>, syntax: JavaScriptSyntax) -> Option<Node<'a>> {
    let source_type = match syntax {
        JavaScriptSyntax::Standard => SourceType::unambiguous().with_jsx(true),
        JavaScriptSyntax::TypeScript => SourceType::ts(),
        JavaScriptSyntax::Tsx => SourceType::tsx(),
    };
    let options = ParseOptions {
        allow_return_outside_function: true,
        preserve_parens: false,
        enable_ident_hashes: false,
        build_module_record: false,
        ..ParseOptions::default()
    };
    let allocator = Allocator::default();
    let parsed = Parser::new(&allocator, builder.code, source_type).with_options(options).parse();
    (!parsed.fatal_error).then(|| Node::Sequence(Lowering { builder }.lower_statements(&parsed.program.body)))
}

struct Lowering<'b, 'a> {
    builder: &'b Builder<'a>,
}

fn get_position(node: &impl GetSpan) -> usize {
    node.span().start as usize
}

/// Returns `true` if `statement` takes effect before the other statements of its block.
fn is_hoisted(statement: &Statement<'_>) -> bool {
    match statement {
        Statement::FunctionDeclaration(_) | Statement::ImportDeclaration(_) => true,
        Statement::ExportDeclaration(export) => matches!(export.declaration, Declaration::FunctionDeclaration(_)),
        _ => false,
    }
}

impl<'a> Lowering<'_, 'a> {
    /// Returns the identifier `name` at `span`, borrowed from the code unless it has escapes.
    fn intern_name(&self, name: &str, span: Span) -> &'a str {
        self.builder.intern_name(name, span.start as usize)
    }

    fn lower_identifier(&self, identifier: &ast::BindingIdentifier<'_>) -> Node<'a> {
        Node::Name(self.intern_name(&identifier.name, identifier.span))
    }

    fn build_sequence(&self, nodes: &[Node<'a>]) -> Node<'a> {
        self.builder.combine_nodes(Node::Sequence, nodes)
    }

    /// Lowers `statements` in execution order, followed by an empty value.
    fn lower_statements(&self, statements: &[Statement<'_>]) -> &'a [Node<'a>] {
        let mut ordered =
            statements.iter().filter(|it| is_hoisted(it)).chain(statements.iter().filter(|it| !is_hoisted(it)));
        let lower_next = |_| ordered.next().map_or(Node::EMPTY, |statement| self.lower_statement(statement));
        self.builder.collect_slice((0..statements.len() + 1).map(lower_next))
    }

    fn lower_block(&self, statements: &[Statement<'_>]) -> Node<'a> {
        let nodes = self.lower_statements(statements);
        if statements.iter().any(Statement::is_declaration) { Node::Scope(nodes) } else { Node::Sequence(nodes) }
    }

    fn lower_statement(&self, statement: &Statement<'_>) -> Node<'a> {
        self.builder.nest_node(get_position(statement), || self.lower_statement_kind(statement))
    }

    fn lower_statement_kind(&self, statement: &Statement<'_>) -> Node<'a> {
        let builder = self.builder;
        let lower_body = |body| builder.build_optional(self.lower_statement(body));
        match statement {
            Statement::ExpressionStatement(statement) => self.lower_expression(&statement.expression),
            Statement::BlockStatement(block) => self.lower_block(&block.body),
            Statement::ReturnStatement(statement) => {
                builder.build_return(self.lower_optional(statement.argument.as_ref()))
            }
            Statement::ThrowStatement(statement) => self.lower_expression(&statement.argument),
            Statement::LabeledStatement(statement) => self.lower_statement(&statement.body),
            Statement::IfStatement(statement) => self.lower_if(statement),
            Statement::DoWhileStatement(it) => {
                self.build_sequence(&[self.lower_statement(&it.body), self.lower_expression(&it.test)])
            }
            Statement::WhileStatement(it) => {
                self.build_sequence(&[self.lower_expression(&it.test), lower_body(&it.body)])
            }
            Statement::WithStatement(it) => {
                self.build_sequence(&[self.lower_expression(&it.object), lower_body(&it.body)])
            }
            Statement::ForStatement(statement) => {
                let initializer = match &statement.init {
                    Some(ast::ForStatementInit::VariableDeclaration(declaration)) => self.lower_variables(declaration),
                    initializer => self.lower_optional(initializer.as_ref().and_then(|it| it.as_expression())),
                };
                let [test, update] = [&statement.test, &statement.update].map(|it| self.lower_optional(it.as_ref()));
                Node::Scope(builder.copy_slice(&[initializer, test, lower_body(&statement.body), update]))
            }
            Statement::ForInStatement(it) => {
                let keys = builder.call_global("keys", &[self.lower_expression(&it.right)], get_position(&it.right));
                self.lower_loop(&it.left, keys, &it.body)
            }
            Statement::ForOfStatement(it) => self.lower_loop(&it.left, self.lower_expression(&it.right), &it.body),
            Statement::SwitchStatement(statement) => {
                let lower_case = |case: &ast::SwitchCase<'_>| {
                    self.build_sequence(&[self.lower_optional(case.test.as_ref()), self.lower_block(&case.consequent)])
                };
                // A case without `break` continues into the next one, so the cases are not exclusive.
                let cases = statement.cases.chunk_by(|case, _| !ends_with_jump(&case.consequent));
                let mut branches = Vec::from_iter(
                    cases.map(|cases| Node::Sequence(builder.collect_slice(cases.iter().map(lower_case)))),
                );
                branches.push(Node::EMPTY);
                self.build_sequence(&[
                    self.lower_expression(&statement.discriminant),
                    Node::Choice(builder.copy_slice(&branches)),
                ])
            }
            Statement::TryStatement(statement) => {
                let handler = statement.handler.as_ref().map_or(Node::EMPTY, |handler| {
                    let error = handler.param.as_ref().map_or(Node::Unknown, |it| self.lower_pattern(&it.pattern));
                    let binding = builder.build_assign(error, Node::Unknown, Binding::Block);
                    builder.build_optional(Node::Scope(
                        builder.copy_slice(&[binding, self.lower_block(&handler.body.body)]),
                    ))
                });
                let finalizer = statement.finalizer.as_ref().map_or(Node::EMPTY, |block| self.lower_block(&block.body));
                self.build_sequence(&[self.lower_block(&statement.block.body), handler, finalizer])
            }
            _ if let Some(declaration) = statement.as_declaration() => self.lower_declaration(declaration),
            _ if let Some(declaration) = statement.as_module_declaration() => {
                self.lower_module_declaration(declaration)
            }
            _ => Node::Unknown,
        }
    }

    /// Lowers a chain of `else if` as a single choice.
    fn lower_if(&self, mut statement: &ast::IfStatement<'_>) -> Node<'a> {
        let (mut nodes, mut branches) = (Vec::new(), Vec::new());
        loop {
            nodes.push(self.lower_expression(&statement.test));
            branches.push(self.lower_statement(&statement.consequent));
            match &statement.alternate {
                Some(Statement::IfStatement(alternate)) => statement = alternate,
                alternate => {
                    break branches.push(alternate.as_ref().map_or(Node::EMPTY, |it| self.lower_statement(it)));
                }
            }
        }
        nodes.push(Node::Choice(self.builder.copy_slice(&branches)));
        self.build_sequence(&nodes)
    }

    fn lower_loop(&self, left: &ast::ForStatementLeft<'_>, collection: Node<'a>, body: &Statement<'_>) -> Node<'a> {
        let target = match left {
            ast::ForStatementLeft::VariableDeclaration(it) => {
                it.declarations.first().map(|it| self.lower_pattern(&it.id))
            }
            _ => left.as_assignment_target().map(|target| self.lower_target(target)),
        };
        let body = self.builder.build_loop(target.unwrap_or(Node::Unknown), collection, self.lower_statement(body));
        Node::Scope(self.builder.copy_slice(&[body, Node::EMPTY]))
    }

    fn lower_variables(&self, declaration: &ast::VariableDeclaration<'_>) -> Node<'a> {
        let binding = if declaration.kind.is_var() { Binding::Function } else { Binding::Block };
        let lower_declarator = |declarator: &ast::VariableDeclarator<'_>| {
            self.builder.build_assign(
                self.lower_pattern(&declarator.id),
                self.lower_optional(declarator.init.as_ref()),
                binding,
            )
        };
        match declaration.declarations.as_slice() {
            [declarator] => lower_declarator(declarator),
            declarators => Node::Sequence(self.builder.collect_slice(declarators.iter().map(lower_declarator))),
        }
    }

    fn lower_declaration(&self, declaration: &Declaration<'_>) -> Node<'a> {
        let declare = |identifier: Option<&ast::BindingIdentifier<'_>>, value| {
            self.builder.build_assign(
                identifier.map_or(Node::Unknown, |it| self.lower_identifier(it)),
                value,
                Binding::Block,
            )
        };
        match declaration {
            Declaration::VariableDeclaration(declaration) if !declaration.declare => self.lower_variables(declaration),
            Declaration::FunctionDeclaration(function) if function.body.is_some() => {
                declare(function.id.as_ref(), self.lower_function(function))
            }
            Declaration::ClassDeclaration(class) => declare(class.id.as_ref(), self.lower_class(class)),
            Declaration::TSImportEqualsDeclaration(import) => {
                declare(Some(&import.id), self.lower_import_equals(import))
            }
            Declaration::TSEnumDeclaration(_) | Declaration::TSNamespaceDeclaration(_) => Node::Scope(
                self.lower_descendants(|visitor| oxc_ast_visit::walk::walk_declaration(visitor, declaration)),
            ),
            _ => Node::Unknown,
        }
    }
}

/// Returns `true` if control cannot reach the end of `statements`.
fn ends_with_jump(statements: &[Statement<'_>]) -> bool {
    let last = match statements.last() {
        Some(Statement::BlockStatement(block)) => block.body.last(),
        last => last,
    };
    matches!(
        last,
        Some(
            Statement::BreakStatement(_)
                | Statement::ContinueStatement(_)
                | Statement::ReturnStatement(_)
                | Statement::ThrowStatement(_)
        )
    )
}
