//! Models of the PowerShell cmdlets that create, select and transform objects.

use super::command_line::CommandLine;
use crate::flow::TaintAnalyzer;
use crate::flow::effects::join_paths;
use crate::flow::value::Argument;
use crate::flow::value::{ANY_ENTRY, Shape, Value, combine_taints};

impl TaintAnalyzer<'_> {
    pub(super) fn analyze_cmdlet(&mut self, line: &CommandLine<'_>) -> Value {
        let subject = line.operands().next().unwrap_or(line.input);
        match line.program {
            "join-path" => join_paths(line.operands()),
            "resolve-path" | "convert-path" => subject.clone(),
            "import-powershelldatafile" => self.load_powershell_data(subject).unwrap_or_else(Value::unknown),
            "new-object" => self.create_dotnet_object(line),
            "foreach-object" | "foreach" | "%" | "invoke-command" | "start-job" => self.run_script_blocks(line),
            "where-object" | "where" | "?" => {
                self.run_script_blocks(line);
                // A filter with a script block or a generic word may select every secret.
                let is_selective = line.arguments.iter().all(|word| word.shape == Shape::Data)
                    && !super::files::selects_any_secret(line.arguments);
                if is_selective && !line.input.taint.is_empty() {
                    self.flatten_value(line.input, '\n').extract_item()
                } else {
                    line.input.clone()
                }
            }
            "select-object" | "select" | "sort-object" => line.input.clone(),
            "convertfrom-json" => Value::opaque(self.get_content_taint(line.input) | combine_taints(line.arguments)),
            _ => {
                let subject = line
                    .get_option_value(&["-inputobject"])
                    .or(Some(line.input).filter(|it| !it.is_empty()))
                    .unwrap_or(subject);
                self.flatten_value(subject, ' ')
            }
        }
    }

    /// Models `New-Object` as a call of the type's constructor.
    fn create_dotnet_object(&mut self, line: &CommandLine<'_>) -> Value {
        let mut operands = line.operands();
        let type_name = operands
            .next()
            .map_or_default(|name| name.text.rsplit('.').next().unwrap_or_default().to_ascii_lowercase());
        let arguments = Vec::from_iter(operands.flat_map(|operand| self.list_items(operand)).map(Argument::from));
        let constructor = self.resolve_global(&type_name);
        self.call_value(&constructor, &arguments)
    }

    /// Calls the script blocks in `line` with each item of its input, and returns their outputs.
    fn run_script_blocks(&mut self, line: &CommandLine<'_>) -> Value {
        let mut outputs = Vec::new();
        for block in line.arguments.iter().filter(|word| matches!(word.shape, Shape::Function { .. })) {
            for item in self.select_iterations(line.input) {
                outputs.push(self.call_value(block, &[item.into()]));
            }
        }
        match &*outputs {
            [] if line.input.text.contains(ANY_ENTRY) => line.input.clone(),
            [] => Value::opaque(line.input.taint),
            [output] => output.clone(),
            _ => self.heap.create_list(outputs),
        }
    }
}
