//! The programs of a package, which are its scripts, code blocks and evaluated strings, and the imports between them.

use bumpalo::Bump;
use foldhash::HashMap;
use rayon::prelude::*;

use super::Invocation;
use super::functions::{Closure, ClosureState};
use crate::code::{ExecutionContext, Language, Snippet, SnippetSource};
use crate::flow::effects::{normalize_path, split_path};
use crate::flow::heap::ObjectKind;
use crate::flow::models::Library;
use crate::flow::taint::Taint;
use crate::flow::text::MAX_PREFIX_BYTES;
use crate::flow::value::Argument;
use crate::flow::value::{ClosureId, ObjectId, Shape, Value};
use crate::flow::{SourceFile, TaintAnalyzer};
use crate::hit::Position;
use crate::rules::rule;
use crate::syntax::ir::{Binding, Function, Import, ImportSelection};
use crate::syntax::{self, Strictness};

/// The minimum size of a package's code at which its files are parsed in parallel.
const MIN_PARALLEL_BYTES: usize = 128 * 1024;
/// The maximum number of scripts with the same name among which a path is looked up.
const MAX_NAMESAKES: usize = 64;
/// The Python modules that are loaded before any script, so that no file can take their place.
const BUILT_IN_MODULES: [&str; 5] = ["builtins", "os", "os/path", "sys", "marshal"];
/// The share of the depth limit that one evaluated string uses.
const EVALUATION_DEPTH: usize = 64;
const INDEX_STEMS: [&str; 2] = ["index", "__init__"];

#[derive(Default)]
pub(in crate::flow) struct ProgramTable<'a> {
    closures: Vec<ClosureId>,
    /// Each script by its path without the extension. An index file also has the path of its directory.
    scripts_by_stem: HashMap<&'a str, Vec<(&'a str, ClosureId)>>,
    /// The same scripts by the last component of that path.
    scripts_by_name: HashMap<&'a str, Vec<(&'a str, ClosureId)>>,
    /// The text of each short file without code, by its name.
    data_files: HashMap<&'a str, &'a str>,
}

fn strip_extension(path: &str) -> &str {
    path.rsplit_once('.')
        .filter(|(_, extension)| Language::from_name(extension).is_some())
        .map_or(path, |(stem, _)| stem)
}

/// Returns the normalized path of `relative_path` in `directory` of the package, whose root is the empty string.
fn join_path(directory: &str, relative_path: &str) -> String {
    let path = normalize_path(&["./", directory, "/", relative_path].concat());
    if path == "." { String::new() } else { path }
}

fn parse_snippet<'a>(arena: &'a Bump, text: &'a str, snippet: &'a Snippet) -> &'a Function<'a> {
    let start_offset = u32::try_from(snippet.range.start).ok();
    let (code, base_offset) = match &snippet.source {
        SnippetSource::Verbatim => (&text[snippet.range.clone()], start_offset),
        SnippetSource::QuoteMarkersBlanked(code) => (code.as_str(), start_offset),
        SnippetSource::Decoded(code) => (code.as_str(), None),
    };
    let strictness = if snippet.execution_context.is_executed() { Strictness::Script } else { Strictness::Example };
    syntax::parse_program(arena, code, snippet.language, base_offset, strictness)
}

impl<'a> TaintAnalyzer<'a> {
    /// Parses every snippet, into the arena that `arenas` has for its document.
    pub(in crate::flow) fn load_programs(&mut self, arenas: &'a mut [Bump]) {
        let documents = self.documents;
        let parse_document = |(arena, document): (&'a mut Bump, &'a SourceFile<'a>)| {
            let arena = &*arena;
            Vec::from_iter(document.snippets.iter().map(|snippet| parse_snippet(arena, document.text, snippet)))
        };
        let code_size: usize = documents.iter().flat_map(|it| it.snippets).map(Snippet::code_length).sum();
        let functions: Vec<_> = if code_size < MIN_PARALLEL_BYTES {
            arenas.iter_mut().zip(documents).map(parse_document).collect()
        } else {
            arenas.par_iter_mut().zip(documents).map(parse_document).collect()
        };
        for (document_index, (document, functions)) in documents.iter().zip(functions).enumerate() {
            if functions.is_empty() && document.text.len() <= MAX_PREFIX_BYTES && !document.path.ends_with(".md") {
                self.programs.data_files.entry(split_path(document.path).1).or_insert(document.text);
            }
            // The code blocks of a document in one language share their variables.
            let mut shared_scopes = HashMap::default();
            for (snippet, function) in document.snippets.iter().zip(functions) {
                let is_script = snippet.execution_context == ExecutionContext::Script;
                let scope = (!is_script).then(|| {
                    let language = std::mem::discriminant(&snippet.language);
                    *shared_scopes.entry(language).or_insert_with(|| self.heap.create_object(ObjectKind::Scope, None))
                });
                let closure = self.functions.add_closure(Closure {
                    function,
                    language: snippet.language,
                    scope,
                    global_scope: scope,
                    position: Position { document_index, offset: snippet.range.start },
                    execution_context: snippet.execution_context,
                    ambient_taint: Taint::NONE,
                    context_key: 0,
                    state: ClosureState::default(),
                });
                self.programs.closures.push(closure);
                if is_script {
                    self.programs.add_script(document.path, closure);
                }
            }
        }
    }

    pub(in crate::flow) fn analyze_programs(&mut self) {
        for id in std::mem::take(&mut self.programs.closures) {
            let Closure { position, execution_context, .. } = *self.functions.get_closure(id);
            (self.location.position, self.location.execution_context) = (position, execution_context);
            let output_taint = self.call_closure(id, Invocation::default()).taint;
            self.expose_passage(output_taint);
            // The model receives the output of a load-time command or a hook as if it were part of the skill.
            if execution_context == ExecutionContext::Automatic && output_taint.has_label(Taint::DOWNLOAD) {
                let is_untrusted = output_taint.has_label(Taint::UNTRUSTED_HOST);
                let rule = if is_untrusted { rule!("remote-control") } else { rule!("remote-instructions") };
                self.report_flow(rule, output_taint.get_origin(Taint::DOWNLOAD));
            }
        }
        self.analyze_remaining_closures();
    }

    /// Defines the variables through which a CommonJS module exports.
    pub(super) fn define_module_variables(&mut self) {
        if matches!(self.frame.language, Language::JavaScript(_)) {
            let [module, exports] = [(); 2].map(|()| self.heap.create_object(ObjectKind::Record, None));
            self.store_slot(module, "exports", Value::from_shape(Shape::Object(exports)));
            self.set_variable("module", Value::from_shape(Shape::Object(module)), Binding::Block);
            self.set_variable("exports", Value::from_shape(Shape::Object(exports)), Binding::Block);
        }
    }

    fn get_current_directory(&self) -> &'a str {
        self.documents.get(self.location.position.document_index).map_or("", |document| split_path(document.path).0)
    }

    /// Returns the script of the package that `path` refers to, given that the start of `path` may be unknown.
    pub(in crate::flow) fn find_script(&self, path: &str) -> Option<ClosureId> {
        let path = path.replace('\\', "/");
        let name = split_path(&path).1;
        let scripts = self.programs.scripts_by_name.get(strip_extension(name))?;
        let candidates = scripts.iter().filter(|(script_path, _)| split_path(script_path).1 == name);
        candidates.max_by_key(|(script_path, _)| self.rank_script(script_path, &path)).map(|(_, closure)| *closure)
    }

    /// Returns the number of trailing components that two paths share, and then the proximity of `script_path`.
    fn rank_script(&self, script_path: &str, path: &str) -> (usize, usize) {
        let shared_suffix = script_path.rsplit('/').zip(path.rsplit('/')).take_while(|(a, b)| a == b);
        let shared_prefix =
            script_path.split('/').zip(self.get_current_directory().split('/')).take_while(|(a, b)| a == b);
        (shared_suffix.count(), shared_prefix.count())
    }

    /// Returns the script of the package that the current file imports as `module`.
    fn find_module(&self, module: &str) -> Option<ClosureId> {
        let is_same_language = |(_, closure): &&(&str, ClosureId)| {
            std::mem::discriminant(&self.functions.get_closure(*closure).language)
                == std::mem::discriminant(&self.frame.language)
        };
        let script = if module.starts_with('.') {
            let path = join_path(self.get_current_directory(), strip_extension(module));
            self.programs.scripts_by_stem.get(&*path)?.iter().find(is_same_language)
        } else if self.frame.language != Language::Python || BUILT_IN_MODULES.contains(&module) {
            None
        } else if Library::from_module(module).is_modeled() {
            // Only a file beside the script takes the place of a library.
            self.programs
                .scripts_by_stem
                .get(&*join_path(self.get_current_directory(), module))?
                .iter()
                .find(is_same_language)
        } else {
            // A script can add any directory to Python's search path.
            let scripts = self.programs.scripts_by_name.get(split_path(module).1)?.iter().filter(is_same_language);
            let has_suffix = |(path, _): &&(&str, _)| strip_extension(path).trim_suffix("/__init__").ends_with(module);
            scripts.filter(has_suffix).max_by_key(|(path, _)| self.rank_script(path, ""))
        };
        script.map(|(_, closure)| *closure)
    }

    /// Runs the script `id` unless it has run, and returns its global scope.
    fn load_script(&mut self, id: ClosureId) -> Option<ObjectId> {
        if self.functions.get_closure(id).state.first_scope.is_none() {
            self.call_closure(id, Invocation::default());
        }
        self.functions.get_closure(id).state.first_scope
    }

    /// Returns what importing `module` evaluates to.
    pub(in crate::flow) fn import_module(&mut self, module: &str) -> Value {
        if module.ends_with(".json")
            && let Some(data) = self.load_data_file(&Value::literal(module))
        {
            return data;
        }
        let Some(scope) = self.find_module(module).and_then(|id| self.load_script(id)) else {
            return Value::from_shape(Shape::Library(Library::from_module(module)));
        };
        match self.heap.get_own_field(scope, "module").map(|module| module.shape) {
            Some(Shape::Object(module)) if self.frame.language != Language::Python => {
                self.heap.get_own_field(module, "exports").cloned().unwrap_or_default()
            }
            _ => Value::from_shape(Shape::Object(scope)),
        }
    }

    pub(super) fn evaluate_import(&mut self, import: &'a Import<'a>) -> Value {
        let module = self.import_module(import.module);
        match (import.selection, module.shape) {
            (ImportSelection::Module, _) => module,
            (ImportSelection::Member("default"), Shape::Function { .. } | Shape::Class(_)) => module,
            (ImportSelection::Member(name), shape) => {
                let is_defined = matches!(shape, Shape::Object(id) if self.heap.get_own_field(id, name).is_some());
                let submodule = [import.module.trim_suffix('/'), name].join("/");
                if !is_defined && self.frame.language == Language::Python && self.find_module(&submodule).is_some() {
                    self.import_module(&submodule)
                } else {
                    self.get_member(&module, Some(name), &Value::default())
                }
            }
            (ImportSelection::All, Shape::Object(scope)) => {
                self.copy_fields(self.frame.scope, scope, |_| true);
                Value::unknown()
            }
            (ImportSelection::All, _) => Value::unknown(),
        }
    }

    /// Defines the variables and functions of the script `id` in the current one, as `source` does.
    pub(in crate::flow) fn include_script(&mut self, id: ClosureId) {
        if let Some(scope) = self.load_script(id).filter(|scope| *scope != self.frame.global_scope) {
            self.copy_fields(self.frame.global_scope, scope, |name| name != syntax::ir::ARGUMENTS_VARIABLE);
        }
    }

    /// Runs the script `id` with `arguments` and the standard input `input`. Returns the taint of its output.
    pub(in crate::flow) fn run_script(&mut self, id: ClosureId, arguments: &[Value], input: &Value) -> Taint {
        self.load_script(id);
        let arguments = match self.functions.get_closure(id).language {
            Language::PowerShell => self.bind_named_arguments(arguments),
            _ => arguments.iter().cloned().map(Argument::from).collect(),
        };
        self.call_closure(id, Invocation { receiver: None, arguments: &arguments, input: Some(input) }).taint
    }

    /// Analyzes the string `code`, which is about to be executed as `language` with the standard input `input`. Returns
    /// the taint of its output. Code in the current language sees the current variables.
    pub(in crate::flow) fn analyze_code_string(
        &mut self,
        language: Language,
        code: &Value,
        arguments: &[Value],
        input: &Value,
    ) -> Taint {
        self.expose_passage(code.taint);
        self.frame.record_sink(code.taint);
        if code.is_empty() || code.is_unknown() {
            return code.taint;
        }
        let text = self.get_full_text(&code.text);
        if !self.limits.has_fuel() || !self.limits.consume_text(text.len()) {
            self.report_limit_exceeded();
            return Taint::NONE;
        }
        let function =
            syntax::parse_program(self.arena, self.arena.alloc_str(&text), language, None, Strictness::Script);
        let is_same_language = std::mem::discriminant(&language) == std::mem::discriminant(&self.frame.language);
        let scope = self.heap.create_object(ObjectKind::Scope, is_same_language.then_some(self.frame.scope));
        let id = self.functions.add_closure(Closure {
            function,
            language,
            scope: Some(scope),
            global_scope: Some(if is_same_language { self.frame.global_scope } else { scope }),
            position: self.location.position,
            execution_context: self.location.execution_context,
            ambient_taint: code.taint,
            context_key: self.frame.context_key,
            state: ClosureState::default(),
        });
        let arguments = Vec::from_iter(arguments.iter().cloned().map(Argument::from));
        self.limits.depth += EVALUATION_DEPTH;
        let output_taint =
            self.run_evaluated_code(id, Invocation { receiver: None, arguments: &arguments, input: Some(input) });
        self.limits.depth -= EVALUATION_DEPTH;
        output_taint
    }
}

impl<'a> ProgramTable<'a> {
    /// Returns the text of the package's data file that `path` may refer to.
    pub(in crate::flow) fn find_data_file(&self, path: &str) -> Option<&'a str> {
        self.data_files.get(split_path(path).1).copied().filter(|_| !path.starts_with(['~', '/']))
    }

    fn add_script(&mut self, path: &'a str, closure: ClosureId) {
        let stem = strip_extension(path);
        let (directory, name) = split_path(stem);
        for stem in [stem].into_iter().chain(INDEX_STEMS.contains(&name).then_some(directory)) {
            for (table, key) in [(&mut self.scripts_by_stem, stem), (&mut self.scripts_by_name, split_path(stem).1)] {
                let scripts = table.entry(key).or_default();
                if scripts.len() < MAX_NAMESAKES {
                    scripts.push((path, closure));
                }
            }
        }
    }
}
