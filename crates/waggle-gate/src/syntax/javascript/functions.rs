//! Lowers JavaScript functions and classes.

use oxc_ast::ast::{self, ClassElement};
use oxc_ast_visit::walk;

use super::{Lowering, get_position};
use crate::syntax::ir::{Binding, Class, Field, FunctionKind, Node, RECEIVER_VARIABLE};

impl<'a> Lowering<'_, 'a> {
    pub(super) fn lower_function(&self, function: &ast::Function<'_>) -> Node<'a> {
        self.lower_method(function, false)
    }

    pub(super) fn lower_method(&self, function: &ast::Function<'_>, is_getter: bool) -> Node<'a> {
        let builder = self.builder;
        let mut body = Vec::new();
        // TypeScript stores a constructor parameter that has a modifier in the field of the same name.
        for parameter in function.params.items.iter().filter(|it| it.accessibility.is_some() || it.readonly) {
            if let variable @ Node::Name(name) = self.lower_pattern(&parameter.pattern) {
                let field = builder.build_member(Node::Name(RECEIVER_VARIABLE), name, get_position(parameter));
                body.push(builder.build_assign(field, variable, Binding::Existing));
            }
        }
        body.push(Node::Sequence(self.lower_statements(function.body.as_ref().map_or(&[], |body| &body.statements))));
        let kind = if is_getter { FunctionKind::Getter } else { FunctionKind::Method };
        builder.build_function(kind, &self.lower_parameters(&function.params), self.build_sequence(&body))
    }

    pub(super) fn lower_arrow_function(&self, function: &ast::ArrowFunctionExpression<'_>) -> Node<'a> {
        let body = match &function.body {
            ast::ArrowFunctionBody::FunctionBody(body) => Node::Sequence(self.lower_statements(&body.statements)),
            body => self.lower_optional(body.as_expression()),
        };
        self.builder.build_function(FunctionKind::Plain, &self.lower_parameters(&function.params), body)
    }

    fn lower_parameters(&self, parameters: &ast::FormalParameters<'_>) -> Vec<Node<'a>> {
        let lower_parameter = |parameter: &ast::FormalParameter<'_>| {
            self.add_default(self.lower_pattern(&parameter.pattern), parameter.initializer.as_deref())
        };
        let rest = parameters.rest.as_ref().map(|it| self.builder.build_spread(self.lower_pattern(&it.rest.argument)));
        parameters.items.iter().map(lower_parameter).chain(rest).collect()
    }

    pub(super) fn lower_class(&self, class: &ast::Class<'_>) -> Node<'a> {
        let builder = self.builder;
        let decorate = |decorators: &[ast::Decorator<'_>], value| {
            let decorators = decorators.iter().map(|decorator| self.lower_expression(&decorator.expression));
            self.build_sequence(&Vec::from_iter(decorators.chain([value])))
        };
        let lower_element = |element: &ClassElement<'_>| match element {
            ClassElement::MethodDefinition(method) => {
                let function = self.lower_method(&method.value, method.kind == ast::MethodDefinitionKind::Get);
                Field { key: self.lower_key(&method.key), value: decorate(&method.decorators, function) }
            }
            ClassElement::PropertyDefinition(property) => Field {
                key: self.lower_key(&property.key),
                value: decorate(&property.decorators, self.lower_optional(property.value.as_ref())),
            },
            _ => Field {
                key: Node::EMPTY,
                value: Node::Scope(self.lower_descendants(|visitor| walk::walk_class_element(visitor, element))),
            },
        };
        let base = decorate(&class.decorators, self.lower_optional(class.heritage.as_ref().map(|it| &it.expression)));
        Node::Class(
            builder
                .arena
                .alloc(Class { base, members: builder.collect_slice(class.body.body.iter().map(lower_element)) }),
        )
    }
}
