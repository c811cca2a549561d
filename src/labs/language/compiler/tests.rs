use super::*;

/// A program compiles only the methods that it needs, so a mistake in any other could go unseen.
#[test]
fn every_method_of_the_library_compiles() {
    let file = SourceFile::parse("void main() { }").unwrap();
    let mut compiler = Compiler::new(&file, None);
    compiler.declare_files(&file, None);
    compiler.compile_entries(None);
    let mut mistakes = Vec::new();
    for class in compiler.symbols.class_ids() {
        compiler.check_members(class);
        for field in compiler.symbols[class].fields.clone() {
            if compiler.symbols[field].is_static {
                compiler.push_statics_for(field);
            }
        }
        for method in compiler.symbols[class].methods.clone() {
            if compiler.fact_called_by(method).is_none() && compiler.kind_of_guard(method).is_none()
            {
                compiler.compile_method(method);
            }
            let name = format!(
                "{}: {}",
                compiler.symbols[class].name,
                compiler.heading(method)
            );
            mistakes.extend(
                compiler
                    .errors
                    .drain(..)
                    .map(|it| format!("{name}: {}", it.problem)),
            );
        }
    }
    compiler.compile_needed_methods();
    mistakes.extend(compiler.errors.drain(..).map(|it| it.problem));
    assert!(mistakes.is_empty(), "{}", mistakes.join("\n"));
    assert!(compiler.symbols.methods.len() > 500);
}
