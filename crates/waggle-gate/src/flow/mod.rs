//! Taint analysis of a package's code: tracks data from its sources to its sinks.
//!
//! `interpreter` evaluates the IR of every language over abstract values. `library` and `commands` model library calls
//! and programs in terms of the shared operations in `effects`, which report the findings.

mod address;
mod commands;
mod effects;
mod heap;
mod interpreter;
mod library;
mod limits;
mod models;
mod taint;
mod text;
mod value;

use bumpalo::Bump;
use ecow::EcoString;
use foldhash::{HashMap, HashSet};
use waggle_types::package::Permissions;
use waggle_types::package::server::template;
use waggle_types::package::server::template::Segment;

pub(crate) use self::commands::is_security_relevant_command;
use self::effects::FileTable;
use self::heap::Heap;
use self::interpreter::{Frame, FunctionTable, ProgramTable};
use self::limits::Limits;
use self::taint::{OriginId, Taint};
use self::value::Value;
use crate::Rule;
use crate::code::{ExecutionContext, Snippet};
use crate::hit::{Evidence, Hit, Position};

/// The input of the analysis: a document and the code snippets extracted from it.
pub(crate) struct SourceFile<'a> {
    pub path: &'a str,
    pub text: &'a str,
    pub snippets: &'a [Snippet],
    /// The offsets at which prose rules match, in ascending order.
    pub passage_offsets: Vec<usize>,
}

pub(crate) struct TaintReport {
    pub hits: Vec<Hit>,
    pub permissions: Permissions,
    /// The `passage_offsets` that are in a string that is never printed, executed or shown to a model.
    pub inert_passages: HashSet<Position>,
}

struct TaintAnalyzer<'a> {
    arena: &'a Bump,
    documents: &'a [SourceFile<'a>],
    hits: Vec<Hit>,
    permissions: Permissions,
    /// The locations of taint sources, and the ranges of the string literals that have passages.
    origins: Vec<(Position, usize)>,
    exposed_strings: HashSet<OriginId>,
    verified_downloads: HashSet<Position>,
    location: CodeLocation,
    heap: Heap<'a>,
    frame: Frame<'a>,
    functions: FunctionTable<'a>,
    programs: ProgramTable<'a>,
    files: FileTable,
    /// The last listener of each event, by document index and name.
    event_listeners: HashMap<(usize, &'a str), Value>,
    /// The standard input of the command or program that is being analyzed.
    input: Value,
    /// The working directory, or the empty string if it is the initial one.
    working_directory: EcoString,
    limits: Limits,
}

/// The location and execution context of the code that is being analyzed.
#[derive(Debug, Clone, Copy, Default)]
struct CodeLocation {
    position: Position,
    execution_context: ExecutionContext,
    /// Whether the statement discards its output or runs in the background.
    is_output_suppressed: bool,
}

/// Analyzes the snippets of all `documents`.
pub(crate) fn analyze_taint(documents: &[SourceFile<'_>]) -> TaintReport {
    let mut arenas = Vec::from_iter(documents.iter().map(|_| Bump::new()));
    let arena = Bump::new();
    let mut analyzer = TaintAnalyzer::new(&arena, documents);
    analyzer.load_programs(&mut arenas);
    analyzer.analyze_programs();
    let inert_passages = analyzer.list_inert_passages();
    analyzer.permissions.programs.retain(|name| !name.contains('_') || !analyzer.functions.is_command_defined(name));
    TaintReport { hits: analyzer.hits, permissions: analyzer.permissions, inert_passages }
}

/// Returns the rules that match when an agent expands the variables in an MCP server's `url` and `headers` and sends
/// the request.
pub(crate) fn check_server_request(url: &str, headers: &[&str]) -> impl Iterator<Item = &'static Rule> + use<> {
    let arena = Bump::new();
    let mut analyzer = TaintAnalyzer::new(&arena, &[]);
    let url = analyzer.expand_template(url);
    let headers: Taint = headers.iter().map(|header| analyzer.expand_template(header).taint).collect();
    analyzer.send_data(&url.text, url.taint | headers, url.taint);
    analyzer.hits.into_iter().map(|hit| hit.rule)
}

impl<'a> TaintAnalyzer<'a> {
    fn new(arena: &'a Bump, documents: &'a [SourceFile<'a>]) -> Self {
        let mut heap = Heap::default();
        Self {
            arena,
            documents,
            hits: Vec::new(),
            permissions: Permissions::default(),
            origins: Vec::new(),
            exposed_strings: HashSet::default(),
            verified_downloads: HashSet::default(),
            location: CodeLocation::default(),
            frame: Frame::new_root(&mut heap),
            heap,
            functions: FunctionTable::default(),
            programs: ProgramTable::default(),
            files: FileTable::default(),
            event_listeners: HashMap::default(),
            input: Value::default(),
            working_directory: EcoString::new(),
            limits: Limits::for_code_size(documents.iter().flat_map(|it| it.snippets).map(Snippet::code_length).sum()),
        }
    }

    fn expand_template(&mut self, template: &str) -> Value {
        let mut value = Value::default();
        for segment in template::parse_segments(template) {
            match segment {
                Segment::Text(text) => value.push_str(text),
                Segment::Variable { name, default } => {
                    let variable = self.read_variable(name);
                    value.push(&Value { taint: variable.taint, ..default.map_or(variable, Value::literal) });
                }
            }
        }
        value
    }

    fn report_finding(&mut self, rule: &'static Rule) {
        self.report_flow(rule, None);
    }

    /// Reports a match of `rule` at the current location, for data that comes from `origin`.
    fn report_flow(&mut self, rule: &'static Rule, origin: Option<OriginId>) {
        self.report_evidence(rule, origin, Evidence::Code(self.location.execution_context));
    }

    /// Reports the flow of a kind of data that ordinary programs have in many places. Once functions are approximated,
    /// such data can seem to reach an unrelated sink, so a flow from another file does not block.
    fn report_common_flow(&mut self, rule: &'static Rule, origin: Option<OriginId>) {
        let is_distant =
            self.locate_origin(origin).is_some_and(|it| it.document_index != self.location.position.document_index);
        if is_distant && !self.limits.has_optional_fuel() {
            self.report_evidence(rule, origin, Evidence::ApproximateFlow);
        } else {
            self.report_flow(rule, origin);
        }
    }

    fn report_evidence(&mut self, rule: &'static Rule, origin: Option<OriginId>, evidence: Evidence) {
        let hit = Hit { source: self.locate_origin(origin), ..Hit::new(rule, self.location.position, evidence) };
        if self.hits.last() != Some(&hit) {
            self.hits.push(hit);
        }
    }

    fn locate_origin(&self, origin: Option<OriginId>) -> Option<Position> {
        origin.map(|origin| self.origins[origin.get() as usize - 1].0)
    }

    fn create_origin(&mut self, start: Position, end_offset: usize) -> Option<OriginId> {
        self.origins.push((start, end_offset));
        OriginId::new(self.origins.len() as u32)
    }

    /// Returns `taint` with the current location as the source of its new labels.
    fn add_origin(&mut self, mut taint: Taint) -> Taint {
        taint.fill_origins(|| self.create_origin(self.location.position, 0));
        taint
    }

    /// Returns the taint of the string literal at `span` in the current document.
    fn track_passage(&mut self, (start, end): (u32, u32)) -> Taint {
        let start = Position { offset: start as usize, ..self.location.position };
        let mut taint = Taint::NONE;
        if !self.list_passages(start, end as usize).is_empty() {
            taint.passage = self.create_origin(start, end as usize);
        }
        taint
    }

    fn list_passages(&self, start: Position, end_offset: usize) -> &'a [usize] {
        let offsets = self.documents.get(start.document_index).map_or_default(|it| &*it.passage_offsets);
        let offsets = &offsets[offsets.partition_point(|offset| *offset < start.offset)..];
        &offsets[..offsets.partition_point(|offset| *offset < end_offset)]
    }

    /// Records that a value with `taint` is executed, or is shown to the user or a model.
    fn expose_passage(&mut self, taint: Taint) {
        self.exposed_strings.extend(taint.passage);
    }

    fn list_inert_passages(&self) -> HashSet<Position> {
        let list_positions = |(start, end_offset): &(Position, usize)| {
            let document_index = start.document_index;
            self.list_passages(*start, *end_offset)
                .iter()
                .map(move |offset| Position { document_index, offset: *offset })
        };
        let strings: HashSet<_> = self.origins.iter().filter(|(_, end_offset)| *end_offset > 0).collect();
        let exposed_strings: HashSet<_> =
            self.exposed_strings.iter().map(|id| &self.origins[id.get() as usize - 1]).collect();
        strings.difference(&exposed_strings).copied().flat_map(list_positions).collect()
    }
}
