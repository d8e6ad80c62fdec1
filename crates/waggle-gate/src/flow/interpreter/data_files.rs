//! Evaluates the data files of a package, in which a script may keep its constants.

use crate::code::Language;
use crate::flow::TaintAnalyzer;
use crate::flow::heap::ObjectKind;
use crate::flow::value::{Shape, Value};
use crate::syntax::{self, Strictness};

impl TaintAnalyzer<'_> {
    /// Returns the value of the package's JSON file at `path`.
    pub(in crate::flow) fn load_data_file(&mut self, path: &Value) -> Option<Value> {
        self.evaluate_json(self.programs.find_data_file(&path.text)?)
    }

    /// Returns the value of the package's PowerShell data file at `path`.
    pub(in crate::flow) fn load_powershell_data(&mut self, path: &Value) -> Option<Value> {
        let text = self.programs.find_data_file(&path.text.replace('\\', "/"))?;
        if !self.limits.has_fuel() || !self.limits.consume_text(text.len()) {
            return None;
        }
        let function = syntax::parse_program(self.arena, text, Language::PowerShell, None, Strictness::Script);
        Some(self.evaluate_node(&function.body))
    }

    /// Returns the value of `text` if it is a JSON object or array, and there is fuel to spare.
    pub(in crate::flow) fn evaluate_json(&mut self, text: &str) -> Option<Value> {
        let json = serde_json::from_str::<serde_json::Value>(text).ok().filter(|it| it.is_object() || it.is_array())?;
        (self.limits.has_optional_fuel() && self.limits.consume_text(text.len())).then(|| self.convert_json(&json))
    }

    fn convert_json(&mut self, json: &serde_json::Value) -> Value {
        match json {
            serde_json::Value::String(text) => Value::literal(text),
            serde_json::Value::Array(items) => {
                let items = Vec::from_iter(items.iter().map(|item| self.convert_json(item)));
                self.heap.create_list(items)
            }
            serde_json::Value::Object(fields) => {
                let record = self.heap.create_object(ObjectKind::Record, None);
                for (name, field) in fields {
                    let value = self.convert_json(field);
                    self.store_slot(record, self.arena.alloc_str(name), value);
                }
                Value::from_shape(Shape::Object(record))
            }
            scalar => Value::literal(&scalar.to_string()),
        }
    }
}
