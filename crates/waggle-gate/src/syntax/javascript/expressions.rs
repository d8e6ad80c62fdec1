//! Lowers JavaScript expressions.

use oxc_ast::ast::{self, AssignmentOperator, BinaryOperator, Expression, MemberExpression};
use oxc_ast_visit::{Visit, walk};
use oxc_span::{GetSpan, Span};

use super::{Lowering, get_position};
use crate::syntax::ir::{Argument, BASE_CLASS_VARIABLE, Binding, CONSTRUCTOR_MEMBER, Field, Node, RECEIVER_VARIABLE};

/// Lowers the outermost expressions and statements inside syntax that has no data flow of its own, such as JSX.
pub(super) struct DescendantVisitor<'l, 'b, 'a> {
    lowering: &'l Lowering<'b, 'a>,
    nodes: Vec<Node<'a>>,
}

impl<'s> Visit<'s> for DescendantVisitor<'_, '_, '_> {
    fn visit_expression(&mut self, expression: &Expression<'s>) {
        self.nodes.push(self.lowering.lower_expression(expression));
    }

    fn visit_statement(&mut self, statement: &ast::Statement<'s>) {
        self.nodes.push(self.lowering.lower_statement(statement));
    }

    fn visit_jsx_child(&mut self, child: &ast::JSXChild<'s>) {
        let builder = self.lowering.builder;
        if builder.try_nest(1, || walk::walk_jsx_child(self, child)).is_none() {
            self.nodes.push(Node::Unparsed(builder.to_offset(get_position(child))));
        }
    }

    fn visit_ts_type(&mut self, _: &ast::TSType<'s>) {}
}

impl<'b, 'a> Lowering<'b, 'a> {
    pub(super) fn lower_descendants(&self, walk: impl FnOnce(&mut DescendantVisitor<'_, 'b, 'a>)) -> &'a [Node<'a>] {
        let mut visitor = DescendantVisitor { lowering: self, nodes: Vec::new() };
        walk(&mut visitor);
        self.builder.copy_slice(&visitor.nodes)
    }

    pub(super) fn lower_optional(&self, expression: Option<&Expression<'_>>) -> Node<'a> {
        expression.map_or(Node::Unknown, |expression| self.lower_expression(expression))
    }

    pub(super) fn lower_string(&self, string: &ast::StringLiteral<'_>) -> Node<'a> {
        self.build_string(&String::from_utf8_lossy(string.value.as_bytes()), string.span)
    }

    fn build_string(&self, text: &str, span: Span) -> Node<'a> {
        self.builder.build_string(text, span.start as usize..span.end as usize)
    }

    fn get_source(&self, span: Span) -> &'a str {
        self.builder.code.get(span.start as usize..span.end as usize).unwrap_or_default()
    }

    pub(super) fn lower_expression(&self, expression: &Expression<'_>) -> Node<'a> {
        match expression.get_inner_expression() {
            Expression::Identifier(identifier) => Node::Name(self.intern_name(&identifier.name, identifier.span)),
            Expression::StringLiteral(string) => self.lower_string(string),
            Expression::NumericLiteral(number) => Node::from_text(self.get_source(number.span)),
            Expression::RegExpLiteral(regex) => self.build_string("", regex.span),
            Expression::ThisExpression(_) => Node::Name(RECEIVER_VARIABLE),
            Expression::Super(_) => Node::Name(BASE_CLASS_VARIABLE),
            Expression::BooleanLiteral(_) | Expression::NullLiteral(_) => Node::Unknown,
            expression => {
                self.builder.nest_node(get_position(expression), || self.lower_compound_expression(expression))
            }
        }
    }

    fn lower_compound_expression(&self, expression: &Expression<'_>) -> Node<'a> {
        let (builder, position) = (self.builder, get_position(expression));
        match expression {
            Expression::TemplateLiteral(template) => self.lower_template(template),
            Expression::TaggedTemplateExpression(tagged) => builder.call_positional(
                self.lower_expression(&tagged.tag),
                &[self.lower_template(&tagged.quasi)],
                position,
            ),
            Expression::ArrayExpression(array) => {
                Node::List(builder.collect_slice(array.elements.iter().map(|element| match element {
                    ast::ArrayExpressionElement::SpreadElement(spread) => self.lower_spread(spread),
                    _ => self.lower_optional(element.as_expression()),
                })))
            }
            Expression::ObjectExpression(object) => {
                Node::Object(builder.collect_slice(object.properties.iter().map(|it| self.lower_property(it))))
            }
            Expression::ArrowFunctionExpression(function) => self.lower_arrow_function(function),
            Expression::FunctionExpression(function) => self.lower_function(function),
            Expression::ClassExpression(class) => self.lower_class(class),
            Expression::AssignmentExpression(assignment) => self.lower_assignment(assignment),
            Expression::AwaitExpression(awaited) => self.lower_expression(&awaited.argument),
            Expression::YieldExpression(yielded) => {
                let value = self.lower_optional(yielded.argument.as_ref());
                builder.build_return(if yielded.delegate { value } else { Node::List(builder.copy_slice(&[value])) })
            }
            Expression::BinaryExpression(operation) => self.lower_binary_operation(operation),
            Expression::LogicalExpression(operation) => self.lower_logical_operation(operation),
            Expression::ConditionalExpression(conditional) => self.lower_conditional(conditional),
            Expression::UnaryExpression(operation) => {
                builder.discard_values([self.lower_expression(&operation.argument)])
            }
            Expression::SequenceExpression(sequence) => {
                Node::Sequence(builder.collect_slice(sequence.expressions.iter().map(|it| self.lower_expression(it))))
            }
            Expression::CallExpression(call) => self.lower_call(&call.callee, &call.arguments),
            Expression::NewExpression(call) => self.lower_call(&call.callee, &call.arguments),
            Expression::ImportExpression(import) => {
                let arguments = [self.lower_expression(&import.source), self.lower_optional(import.options.as_ref())];
                builder.call_global("require", &arguments, position)
            }
            Expression::ChainExpression(chain) => match &chain.expression {
                ast::ChainElement::CallExpression(call) => self.lower_call(&call.callee, &call.arguments),
                ast::ChainElement::TSNonNullExpression(inner) => self.lower_expression(&inner.expression),
                element => element.as_member_expression().map_or(Node::Unknown, |member| self.lower_member(member)),
            },
            _ if let Some(member) = expression.as_member_expression() => self.lower_member(member),
            _ => builder.discard_values(
                self.lower_descendants(|visitor| walk::walk_expression(visitor, expression)).iter().copied(),
            ),
        }
    }

    fn lower_spread(&self, spread: &ast::SpreadElement<'_>) -> Node<'a> {
        self.builder.build_spread(self.lower_expression(&spread.argument))
    }

    fn lower_template(&self, template: &ast::TemplateLiteral<'_>) -> Node<'a> {
        let mut parts = Vec::new();
        for (index, quasi) in template.quasis.iter().enumerate() {
            let text = quasi.value.cooked.and_then(|cooked| cooked.as_str()).unwrap_or(&quasi.value.raw);
            if !text.is_empty() {
                parts.push(self.build_string(text, quasi.span));
            }
            parts.extend(template.expressions.get(index).map(|expression| self.lower_expression(expression)));
        }
        Node::Concat(self.builder.copy_slice(&parts))
    }

    pub(super) fn lower_key(&self, key: &ast::PropertyKey<'_>) -> Node<'a> {
        match key {
            ast::PropertyKey::StaticIdentifier(key) => Node::from_text(self.intern_name(&key.name, key.span)),
            ast::PropertyKey::PrivateIdentifier(key) => Node::from_text(self.get_source(key.span)),
            ast::PropertyKey::StaticStringLiteral(key) => self.lower_string(key),
            ast::PropertyKey::StaticNumericLiteral(key) => Node::from_text(self.get_source(key.span)),
            _ => self.lower_optional(key.as_expression()),
        }
    }

    fn lower_property(&self, property: &ast::ObjectPropertyKind<'_>) -> Field<'a> {
        match property {
            ast::ObjectPropertyKind::ObjectProperty(it) => {
                Field { key: self.lower_key(&it.key), value: self.lower_expression(&it.value) }
            }
            ast::ObjectPropertyKind::MethodProperty(method) => Field {
                key: self.lower_key(&method.key),
                value: self.lower_method(&method.value, method.kind == ast::ObjectMethodKind::Get),
            },
            ast::ObjectPropertyKind::SpreadProperty(spread) => {
                Field { key: Node::Unknown, value: self.lower_spread(spread) }
            }
        }
    }

    pub(super) fn lower_member(&self, member: &MemberExpression<'_>) -> Node<'a> {
        let (key, span) = match member {
            MemberExpression::ComputedMemberExpression(it) => (self.lower_expression(&it.expression), it.span),
            MemberExpression::StaticMemberExpression(it) => {
                (Node::from_text(self.intern_name(&it.property.name, it.property.span)), it.property.span)
            }
            MemberExpression::PrivateFieldExpression(it) => {
                (Node::from_text(self.get_source(it.field.span)), it.field.span)
            }
        };
        self.builder.build_index(self.lower_expression(member.object()), key, span.start as usize)
    }

    fn lower_call(&self, callee: &Expression<'_>, arguments: &[ast::Argument<'_>]) -> Node<'a> {
        let position = match callee {
            Expression::StaticMemberExpression(method) => method.property.span().start as usize,
            _ => get_position(callee),
        };
        let callee = match self.lower_expression(callee) {
            base @ Node::Name(BASE_CLASS_VARIABLE) => self.builder.build_member(base, CONSTRUCTOR_MEMBER, position),
            callee => callee,
        };
        let lower_argument = |argument: &ast::Argument<'_>| match argument {
            ast::Argument::SpreadElement(spread) => self.lower_spread(spread),
            _ => self.lower_optional(argument.as_expression()),
        };
        self.builder.build_call(
            callee,
            self.builder.collect_slice(arguments.iter().map(lower_argument).map(Argument::from)),
            position,
        )
    }

    fn lower_assignment(&self, assignment: &ast::AssignmentExpression<'_>) -> Node<'a> {
        let (target, value) = (self.lower_target(&assignment.left), self.lower_expression(&assignment.right));
        let variant = match assignment.operator {
            AssignmentOperator::Assign => return self.builder.build_assign(target, value, Binding::Existing),
            AssignmentOperator::Addition => Node::Concat,
            operator if operator.is_logical() => Node::Choice,
            _ => Node::Derived,
        };
        self.builder.build_assign(target, self.builder.combine_nodes(variant, &[target, value]), Binding::Existing)
    }

    /// Lowers a run of one operator as a single node, because its tree is as deep as the run is long.
    fn lower_binary_operation(&self, operation: &ast::BinaryExpression<'_>) -> Node<'a> {
        let mut operands = vec![self.lower_expression(&operation.right)];
        let mut left = &operation.left;
        while let Expression::BinaryExpression(inner) = left
            && inner.operator == operation.operator
        {
            operands.push(self.lower_expression(&inner.right));
            left = &inner.left;
        }
        operands.push(self.lower_expression(left));
        operands.reverse();
        match operation.operator {
            BinaryOperator::Addition => Node::Concat(self.builder.copy_slice(&operands)),
            operator if operator.is_arithmetic() || operator.is_bitwise() => {
                Node::Derived(self.builder.copy_slice(&operands))
            }
            _ => self.builder.discard_values(operands),
        }
    }

    fn lower_logical_operation(&self, operation: &ast::LogicalExpression<'_>) -> Node<'a> {
        let mut operands = vec![self.lower_expression(&operation.right)];
        let mut left = &operation.left;
        while let Expression::LogicalExpression(inner) = left
            && inner.operator == operation.operator
        {
            operands.push(self.lower_expression(&inner.right));
            left = &inner.left;
        }
        operands.push(self.lower_expression(left));
        operands.reverse();
        if operation.operator.is_and() {
            self.builder.build_optional(self.build_sequence(&operands))
        } else {
            Node::Choice(self.builder.copy_slice(&operands))
        }
    }

    /// Lowers a chain of conditional operators as a single choice.
    fn lower_conditional(&self, mut conditional: &ast::ConditionalExpression<'_>) -> Node<'a> {
        let (mut nodes, mut branches) = (Vec::new(), Vec::new());
        loop {
            nodes.push(self.lower_expression(&conditional.test));
            branches.push(self.lower_expression(&conditional.consequent));
            match &conditional.alternate {
                Expression::ConditionalExpression(alternate) => conditional = alternate,
                alternate => break branches.push(self.lower_expression(alternate)),
            }
        }
        nodes.push(Node::Choice(self.builder.copy_slice(&branches)));
        self.build_sequence(&nodes)
    }
}
