//! Lowers the targets of JavaScript declarations and assignments.

use oxc_ast::ast::{self, AssignmentTarget, AssignmentTargetMaybeDefault, AssignmentTargetProperty, BindingPattern};

use super::{Lowering, get_position};
use crate::syntax::ir::{Field, Node};

impl<'a> Lowering<'_, 'a> {
    pub(super) fn add_default(&self, target: Node<'a>, default: Option<&ast::Expression<'_>>) -> Node<'a> {
        default
            .map_or(target, |default| Node::Choice(self.builder.copy_slice(&[target, self.lower_expression(default)])))
    }

    fn build_list_target(&self, items: impl Iterator<Item = Node<'a>>, rest: Option<Node<'a>>) -> Node<'a> {
        let items = Vec::from_iter(items.chain(rest.map(|rest| self.builder.build_spread(rest))));
        Node::List(self.builder.copy_slice(&items))
    }

    fn build_object_target(&self, fields: impl Iterator<Item = Field<'a>>, rest: Option<Node<'a>>) -> Node<'a> {
        let rest = rest.map(|rest| Field { key: Node::Unknown, value: self.builder.build_spread(rest) });
        Node::Object(self.builder.copy_slice(&Vec::from_iter(fields.chain(rest))))
    }

    pub(super) fn lower_pattern(&self, pattern: &BindingPattern<'_>) -> Node<'a> {
        let lower_rest = |rest: Option<&ast::BindingRestElement<'_>>| rest.map(|it| self.lower_pattern(&it.argument));
        self.builder.nest_node(get_position(pattern), || match pattern {
            BindingPattern::BindingIdentifier(identifier) => self.lower_identifier(identifier),
            BindingPattern::AssignmentPattern(it) => self.add_default(self.lower_pattern(&it.left), Some(&it.right)),
            BindingPattern::ArrayPattern(array) => {
                let items = array
                    .elements
                    .iter()
                    .map(|it| it.as_binding_pattern().map_or(Node::Unknown, |it| self.lower_pattern(it)));
                self.build_list_target(items, lower_rest(array.rest.as_deref()))
            }
            BindingPattern::ObjectPattern(object) => {
                let fields = object
                    .properties
                    .iter()
                    .map(|it| Field { key: self.lower_key(&it.key), value: self.lower_pattern(&it.value) });
                self.build_object_target(fields, lower_rest(object.rest.as_deref()))
            }
        })
    }

    pub(super) fn lower_target(&self, target: &AssignmentTarget<'_>) -> Node<'a> {
        let lower_rest = |rest: Option<&ast::AssignmentTargetRest<'_>>| rest.map(|it| self.lower_target(&it.target));
        self.builder.nest_node(get_position(target), || match target {
            AssignmentTarget::AssignmentTargetIdentifier(it) => Node::Name(self.intern_name(&it.name, it.span)),
            AssignmentTarget::ArrayAssignmentTarget(array) => {
                let items = array.elements.iter().map(|it| it.as_assignment_target_maybe_default());
                let items = items.map(|item| item.map_or(Node::Unknown, |item| self.lower_target_with_default(item)));
                self.build_list_target(items, lower_rest(array.rest.as_deref()))
            }
            AssignmentTarget::ObjectAssignmentTarget(object) => {
                let fields = object.properties.iter().map(|property| self.lower_target_property(property));
                self.build_object_target(fields, lower_rest(object.rest.as_deref()))
            }
            _ if let Some(member) = target.as_member_expression() => self.lower_member(member),
            _ => self.lower_optional(target.get_expression()),
        })
    }

    fn lower_target_with_default(&self, target: &AssignmentTargetMaybeDefault<'_>) -> Node<'a> {
        match target {
            AssignmentTargetMaybeDefault::AssignmentTargetWithDefault(it) => {
                self.add_default(self.lower_target(&it.binding), Some(&it.init))
            }
            _ => target.as_assignment_target().map_or(Node::Unknown, |target| self.lower_target(target)),
        }
    }

    fn lower_target_property(&self, property: &AssignmentTargetProperty<'_>) -> Field<'a> {
        match property {
            AssignmentTargetProperty::AssignmentTargetPropertyIdentifier(it) => {
                let name = self.intern_name(&it.binding.name, it.binding.span);
                Field { key: Node::from_text(name), value: self.add_default(Node::Name(name), it.init.as_ref()) }
            }
            AssignmentTargetProperty::AssignmentTargetPropertyProperty(it) => {
                Field { key: self.lower_key(&it.name), value: self.lower_target_with_default(&it.binding) }
            }
        }
    }
}
