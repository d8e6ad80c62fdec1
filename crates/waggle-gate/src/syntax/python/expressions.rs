//! Lowers Python expressions.

use ruff_python_ast::{self as ast, Expr, Operator};
use ruff_text_size::Ranged;

use super::{Lowering, get_position};
use crate::syntax::ir::{Argument, Field, FunctionKind, Node};

impl<'a> Lowering<'_, 'a> {
    pub(super) fn lower_optional(&self, expression: Option<&Expr>) -> Node<'a> {
        expression.map_or(Node::Unknown, |expression| self.lower_expression(expression))
    }

    pub(super) fn lower_expressions(&self, expressions: &[Expr]) -> &'a [Node<'a>] {
        self.builder.collect_slice(expressions.iter().map(|expression| self.lower_expression(expression)))
    }

    pub(super) fn lower_expression(&self, expression: &Expr) -> Node<'a> {
        match expression {
            Expr::Name(name) => Node::Name(self.intern_name(&name.id, name)),
            Expr::StringLiteral(string) => self.lower_string(string.value.to_str(), string),
            _ => self.builder.nest_node(get_position(expression), || self.lower_compound_expression(expression)),
        }
    }

    fn lower_string(&self, text: &str, node: &impl Ranged) -> Node<'a> {
        self.builder.build_string(text, get_position(node)..node.end().to_usize())
    }

    fn lower_compound_expression(&self, expression: &Expr) -> Node<'a> {
        let builder = self.builder;
        match expression {
            Expr::BoolOp(operation) => Node::Choice(self.lower_expressions(&operation.values)),
            Expr::Named(named) => {
                self.assign_value(self.lower_expression(&named.target), self.lower_expression(&named.value))
            }
            Expr::BinOp(operation) => self.lower_binary_operation(operation),
            Expr::UnaryOp(operation) => builder.discard_values([self.lower_expression(&operation.operand)]),
            Expr::Compare(comparison) => {
                builder.discard_values(self.lower_expressions(&comparison.operands).iter().copied())
            }
            Expr::Lambda(lambda) => {
                let parameters = lambda.parameters.as_deref().map_or_default(|it| self.lower_parameters(it));
                builder.build_function(FunctionKind::Plain, &parameters, self.lower_expression(&lambda.body))
            }
            Expr::If(conditional) => {
                let branches = [&conditional.body, &conditional.orelse].map(|branch| self.lower_expression(branch));
                self.build_sequence([
                    self.lower_expression(&conditional.test),
                    Node::Choice(builder.copy_slice(&branches)),
                ])
            }
            Expr::Dict(dict) => Node::Object(
                builder.collect_slice(dict.items.iter().map(|item| self.lower_entry(item.key.as_ref(), &item.value))),
            ),
            Expr::List(ast::ExprList { elts, .. })
            | Expr::Tuple(ast::ExprTuple { elts, .. })
            | Expr::Set(ast::ExprSet { elts, .. }) => Node::List(self.lower_expressions(elts)),
            Expr::ListComp(ast::ExprListComp { elt, generators, .. })
            | Expr::SetComp(ast::ExprSetComp { elt, generators, .. })
            | Expr::Generator(ast::ExprGenerator { elt, generators, .. }) => {
                self.lower_comprehension(generators, &|| self.lower_expression(elt))
            }
            Expr::DictComp(comprehension) => self.lower_comprehension(&comprehension.generators, &|| {
                let operands =
                    [self.lower_optional(comprehension.key.as_deref()), self.lower_expression(&comprehension.value)];
                Node::Derived(builder.copy_slice(&operands))
            }),
            Expr::Await(awaited) => self.lower_expression(&awaited.value),
            Expr::Yield(yielded) => {
                builder.build_return(Node::List(builder.copy_slice(&[self.lower_optional(yielded.value.as_deref())])))
            }
            Expr::YieldFrom(yielded) => builder.build_return(self.lower_expression(&yielded.value)),
            Expr::Call(call) => self.lower_call(call),
            Expr::FString(string) => {
                let mut parts = Vec::new();
                for part in string.value.iter() {
                    match part {
                        ast::FStringPartRef::Literal(literal) => parts.push(self.lower_string(literal, literal)),
                        ast::FStringPartRef::FString(string) => {
                            parts.extend(string.elements.iter().map(|it| self.lower_string_element(it)))
                        }
                    }
                }
                builder.combine_nodes(Node::Concat, &parts)
            }
            Expr::TString(string) => builder.combine_nodes(
                Node::Concat,
                &Vec::from_iter(string.value.elements().map(|it| self.lower_string_element(it))),
            ),
            Expr::BytesLiteral(bytes) => {
                self.lower_string(&String::from_utf8_lossy_owned(bytes.value.bytes().collect()), bytes)
            }
            Expr::NumberLiteral(number) => {
                Node::from_text(builder.code.get(get_position(number)..number.end().to_usize()).unwrap_or_default())
            }
            Expr::Attribute(attribute) => self.lower_attribute(attribute),
            Expr::Subscript(subscript) => self.lower_subscript(subscript),
            Expr::Starred(starred) => builder.build_spread(self.lower_expression(&starred.value)),
            Expr::Slice(slice) => builder
                .discard_values([&slice.lower, &slice.upper, &slice.step].map(|it| self.lower_optional(it.as_deref()))),
            Expr::Name(_) | Expr::StringLiteral(_) => self.lower_expression(expression),
            Expr::BooleanLiteral(_) | Expr::NoneLiteral(_) | Expr::EllipsisLiteral(_) | Expr::IpyEscapeCommand(_) => {
                Node::Unknown
            }
        }
    }

    fn lower_entry(&self, key: Option<&Expr>, value: &Expr) -> Field<'a> {
        let value = self.lower_expression(value);
        Field {
            key: self.lower_optional(key),
            value: if key.is_some() { value } else { self.builder.build_spread(value) },
        }
    }

    fn lower_string_element(&self, element: &ast::InterpolatedStringElement) -> Node<'a> {
        match element {
            ast::InterpolatedStringElement::Literal(literal) => self.lower_string(&literal.value, literal),
            ast::InterpolatedStringElement::Interpolation(interpolation) => {
                let format_elements = interpolation.format_spec.iter().flat_map(|spec| spec.elements.interpolations());
                let expressions =
                    format_elements.chain([interpolation]).map(|it| self.lower_expression(&it.expression));
                self.build_sequence(expressions)
            }
        }
    }

    /// Lowers a run of one operator as a single node, because its tree is as deep as the run is long.
    fn lower_binary_operation(&self, operation: &ast::ExprBinOp) -> Node<'a> {
        let mut operands = vec![self.lower_expression(&operation.right)];
        let mut left = &*operation.left;
        while let Expr::BinOp(inner) = left
            && inner.op == operation.op
        {
            operands.push(self.lower_expression(&inner.right));
            left = &inner.left;
        }
        operands.push(self.lower_expression(left));
        operands.reverse();
        self.lower_operation(operation.op, &operands, get_position(operation))
    }

    pub(super) fn lower_operation(&self, operator: Operator, operands: &[Node<'a>], position: usize) -> Node<'a> {
        let builder = self.builder;
        match (operator, operands) {
            (Operator::Add, _) => Node::Concat(builder.copy_slice(operands)),
            (Operator::Div, _) => builder.call_global("Path", operands, position),
            (Operator::Mod, [template, values]) => builder.call_method(
                *template,
                "format",
                &[builder.build_spread(Node::Choice(builder.copy_slice(&[*values])))],
                position,
            ),
            (Operator::BitOr, _) => {
                let spread_operand =
                    |operand: &Node<'a>| Field { key: Node::Unknown, value: builder.build_spread(*operand) };
                Node::Object(builder.collect_slice(operands.iter().map(spread_operand)))
            }
            (Operator::BitXor, _) => builder.call_global("unescape", operands, position),
            _ => Node::Derived(builder.copy_slice(operands)),
        }
    }

    /// Lowers a comprehension as nested loops around the node that `lower_item` returns.
    fn lower_comprehension(&self, generators: &[ast::Comprehension], lower_item: &dyn Fn() -> Node<'a>) -> Node<'a> {
        let Some((generator, inner_generators)) = generators.split_first() else { return lower_item() };
        let builder = self.builder;
        let item =
            builder.nest_node(get_position(generator), || self.lower_comprehension(inner_generators, lower_item));
        let body = self.build_sequence(self.lower_expressions(&generator.ifs).iter().copied().chain([item]));
        let (target, collection) = (self.lower_expression(&generator.target), self.lower_expression(&generator.iter));
        Node::Scope(builder.copy_slice(&[builder.build_loop(target, collection, body)]))
    }

    fn lower_call(&self, call: &ast::ExprCall) -> Node<'a> {
        let ast::Arguments { args, keywords, .. } = &call.arguments;
        let lower_at = |index: usize| match args.get(index) {
            Some(argument) => self.lower_expression(argument).into(),
            None => {
                let ast::Keyword { arg, value, .. } = &keywords[index - args.len()];
                let value = self.lower_expression(value);
                match arg {
                    Some(keyword) => Argument { keyword: self.intern_identifier(keyword), value },
                    None => self.builder.build_spread(value).into(),
                }
            }
        };
        let arguments = self.builder.collect_slice((0..args.len() + keywords.len()).map(lower_at));
        let position = call.func.as_attribute_expr().map_or(get_position(call), |method| get_position(&method.attr));
        self.builder.build_call(self.lower_expression(&call.func), arguments, position)
    }

    fn lower_subscript(&self, subscript: &ast::ExprSubscript) -> Node<'a> {
        let (builder, position) = (self.builder, get_position(subscript));
        let (object, key) = (self.lower_expression(&subscript.value), self.lower_expression(&subscript.slice));
        match &*subscript.slice {
            Expr::Slice(slice) if slice.step.as_deref().is_some_and(Expr::is_unary_op_expr) => {
                builder.call_global("unescape", &[object, key], position)
            }
            Expr::Slice(slice) => {
                let start = slice.lower.as_deref().filter(|it| it.is_number_literal_expr());
                builder.call_method(object, "slice", &[self.lower_optional(start), key], position)
            }
            _ => builder.build_index(object, key, position),
        }
    }
}
