use super::*;
use crate::life::Size;

fn read(layout: &str, text: &str, size: Option<Size>) -> Result<(Grid, Option<u64>), String> {
    let drawing = layout.parse::<FileLayout>()?.read(text, size);
    let drawing = drawing.map_err(|error| error.to_string())?;
    Ok((drawing.paint(drawing.size()).unwrap(), drawing.count))
}

#[test]
fn a_layout_is_written_as_it_says_and_read_back_however_it_was_saved() {
    let board: Grid = "OXO OOX".parse().unwrap();
    let task = Task {
        board: &board,
        generations: 10,
        threads: 4,
    };
    for (layout, file) in [
        (r"{generations}\n{grid:*:.}\n", "10\n.*.\n..*\n"),
        (r"{grid:1:0}\n{generations}", "010\n001\n10"),
        (
            r"g={generations} t={threads}\n{grid:1:0: }",
            "g=10 t=4\n0 1 0\n0 0 1",
        ),
        (
            r"{columns}x{rows}\n{grid:x: }\n{generations}",
            "3x2\n x \n  x\n10",
        ),
        (
            r"{rows} {columns} {generations}\n{population}\n{pairs:column row}",
            "2 3 10\n2\n1 0\n2 1",
        ),
        (
            r"{rows},{columns}\n{pairs:cell (row, column)}\n{generations}",
            "2,3\ncell (0, 1)\ncell (1, 2)\n10",
        ),
    ] {
        let written = layout.parse::<FileLayout>().unwrap().write(task);
        assert_eq!(String::from_utf8(written).unwrap(), file);
        for saved in [
            file.to_owned(),
            file.replace('\n', "\r\n") + "\r\n",
            file.replace(" \n", "\n"),
        ] {
            assert_eq!(
                read(layout, &saved, None),
                Ok((board.clone(), Some(10))),
                "{saved:?}"
            );
        }
    }
}

#[test]
fn a_layout_or_a_file_that_does_not_fit_is_refused_with_its_cause() {
    for (layout, file, cause) in [
        ("{cols}", "", "found {cols}; expected {rows}, {columns}"),
        ("{grid:*:.}{pairs:row column}", "", "two bodies"),
        ("{grid:*}", "", "different text for live and dead"),
        ("{pairs:x y}", "", "both words"),
        ("{pairs:row column}", "1 2", "does not say how large"),
        (
            r"{rows} {columns}\n{grid:*:.}",
            "2 2\n*.\n*?",
            "line 3, column 2: found '?'",
        ),
        (
            r"{rows} {columns}\n{grid:*:.}",
            "3 2\n*.\n*.",
            "says 3 for rows, but the file has 2",
        ),
        (r"{grid:*:.}", "*.\n*.\n*", "line 3, column 1"),
        (
            r"{rows} {columns} {population}\n{pairs:row column}",
            "2 2 2\n0 1",
            "ends early",
        ),
        (
            r"{rows} {columns}\n{pairs:row column}",
            "2 2\n0 2",
            "line 2, column 1: cell 0,2 is off",
        ),
    ] {
        let error = read(layout, file, None).unwrap_err();
        assert!(error.contains(cause), "{layout}: {error}");
    }
}
