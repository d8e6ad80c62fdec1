//! Lowers ECMAScript imports and exports to assignments, as CommonJS has them.

use oxc_ast::ast::{self, Declaration, ExportDefaultDeclarationKind, ImportDeclarationSpecifier, ModuleDeclaration};

use super::{Lowering, get_position};
use crate::syntax::ir::{Binding, ImportSelection, Node};

const EXPORTS: Node<'_> = Node::Name("exports");

impl<'a> Lowering<'_, 'a> {
    fn build_import(&self, source: &ast::StringLiteral<'_>, selection: ImportSelection<'a>) -> Node<'a> {
        self.builder.build_import(self.builder.copy_text(source.value.as_str().unwrap_or_default()), selection)
    }

    fn intern_export_name(&self, name: &ast::ModuleExportName<'_>) -> &'a str {
        self.builder.copy_text(&name.name())
    }

    pub(super) fn lower_import_equals(&self, import: &ast::TSImportEqualsDeclaration<'_>) -> Node<'a> {
        match &import.module_reference {
            ast::TSModuleReference::ExternalModuleReference(it) => {
                self.build_import(&it.expression, ImportSelection::Module)
            }
            _ => Node::Unknown,
        }
    }

    pub(super) fn lower_module_declaration(&self, declaration: &ModuleDeclaration<'_>) -> Node<'a> {
        let (builder, position) = (self.builder, get_position(declaration));
        let export_value =
            |name, value| builder.build_assign(builder.build_member(EXPORTS, name, position), value, Binding::Existing);
        let mut nodes = Vec::new();
        match declaration {
            ModuleDeclaration::ImportDeclaration(import) => {
                nodes.push(self.build_import(&import.source, ImportSelection::Module));
                for specifier in import.specifiers.iter().flatten() {
                    let selection = match specifier {
                        ImportDeclarationSpecifier::ImportSpecifier(it) => {
                            ImportSelection::Member(self.intern_export_name(&it.imported))
                        }
                        ImportDeclarationSpecifier::ImportDefaultSpecifier(_) => ImportSelection::Member("default"),
                        ImportDeclarationSpecifier::ImportNamespaceSpecifier(_) => ImportSelection::Module,
                    };
                    let value = self.build_import(&import.source, selection);
                    nodes.push(builder.build_assign(self.lower_identifier(specifier.local()), value, Binding::Block));
                }
            }
            ModuleDeclaration::ExportDeclaration(export) => {
                nodes.push(self.lower_declaration(&export.declaration));
                let identifiers = match &export.declaration {
                    Declaration::VariableDeclaration(it) => {
                        it.declarations.iter().flat_map(|it| it.id.get_binding_identifiers()).collect()
                    }
                    declaration => Vec::from_iter(declaration.id()),
                };
                let names =
                    identifiers.into_iter().map(|identifier| self.intern_name(&identifier.name, identifier.span));
                nodes.extend(names.map(|name| export_value(name, Node::Name(name))));
            }
            ModuleDeclaration::ExportNamedDeclaration(export) => {
                nodes.extend(export.specifiers.iter().map(|specifier| {
                    export_value(
                        self.intern_export_name(&specifier.exported),
                        Node::Name(self.intern_export_name(&specifier.local)),
                    )
                }))
            }
            ModuleDeclaration::ExportFromDeclaration(export) => {
                nodes.extend(export.specifiers.iter().map(|specifier| {
                    let selection = ImportSelection::Member(self.intern_export_name(&specifier.local));
                    export_value(
                        self.intern_export_name(&specifier.exported),
                        self.build_import(&export.source, selection),
                    )
                }))
            }
            ModuleDeclaration::ExportAllDeclaration(export) => {
                let module = self.build_import(&export.source, ImportSelection::Module);
                nodes.push(match &export.exported {
                    Some(name) => export_value(self.intern_export_name(name), module),
                    None => builder.call_method(Node::Name("Object"), "assign", &[EXPORTS, module], position),
                });
            }
            ModuleDeclaration::ExportDefaultDeclaration(export) => {
                let (identifier, value) = match &export.declaration {
                    ExportDefaultDeclarationKind::FunctionDeclaration(it) => (it.id.as_ref(), self.lower_function(it)),
                    ExportDefaultDeclarationKind::ClassDeclaration(it) => (it.id.as_ref(), self.lower_class(it)),
                    declaration => (None, self.lower_optional(declaration.as_expression())),
                };
                let target = identifier.map_or(Node::Unknown, |identifier| self.lower_identifier(identifier));
                nodes.push(export_value("default", builder.build_assign(target, value, Binding::Block)));
            }
            ModuleDeclaration::TSExportAssignment(export) => {
                nodes.push(export_value("default", self.lower_expression(&export.expression)))
            }
            ModuleDeclaration::TSNamespaceExportDeclaration(_) => {}
        }
        self.build_sequence(&nodes)
    }
}
