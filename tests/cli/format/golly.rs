//! Golly as a second opinion. `.ci/run` installs `bgolly` and runs these.

use crate::harness::*;

fn golly(folder: &Folder, generation: u64) -> String {
    Running::of(&mut folder.command(
        "bgolly",
        &format!("-q -q -m {generation} -o golly.rle start.rle"),
    ))
    .finish()
    .ok();
    folder.run("golly.rle -g 0 --engine bands").ok()
}

/// Golly crops its output, so only shapes compare. On dead edges, a wrong position would change the
/// shape.
#[test]
#[ignore = "needs bgolly"]
fn golly_agrees_on_soups_under_several_rules_and_both_edges() {
    let folder = Folder::new();
    for (seed, rule) in ["B3/S23", "B36/S23", "B2/S", "B3678/S34678", "B1357/S1357"]
        .into_iter()
        .enumerate()
    {
        for edges in ["dead", "torus"] {
            for (size, engine) in [
                ("20x20", "actors"),
                ("33x17", "pool"),
                ("65x40", "bands"),
                ("9x12", "sequential"),
            ] {
                folder.run(&format!("--random 0.4 --seed {seed} --size {size} --edges {edges} --rule {rule} -g 3 --checkpoint start.rle")).ok();
                let ours = folder
                    .run(&format!("start.rle -g 40 --engine {engine}"))
                    .ok();
                assert_eq!(
                    shape(&ours),
                    shape(&golly(&folder, 43)),
                    "{rule} {edges} {size}"
                );
            }
        }
    }
}

#[test]
#[ignore = "needs bgolly"]
fn golly_opens_our_rle_at_the_same_distance_from_the_wall() {
    let folder = Folder::new();
    folder
        .feed(
            "- -g 0 -o start.rle",
            &("OOXOOOOOO\nOOOXOOOOO\nOXXXOOOOO\n".to_owned() + &"OOOOOOOOO\n".repeat(5)),
        )
        .ok();
    for generation in 18..26 {
        assert_eq!(
            shape(&folder.run(&format!("start.rle -g {generation}")).ok()),
            shape(&golly(&folder, generation))
        );
    }
}

#[test]
#[ignore = "needs bgolly"]
fn a_bounded_pattern_with_no_position_lies_where_golly_puts_it() {
    let folder = Folder::new();
    for start in [
        "x = 0, y = 0, rule = B3/S23:P11,8\nbo$2bo$3o!\n",
        "x = 3, y = 3, rule = B3/S23:P11,8\nbo$2bo$3o!\n",
        "x = 30, y = 3, rule = B3/S23:P11,8\nbo$2bo$3o!\n",
        "x = 1, y = 1, rule = B3/S23:P11,8\nbo$2bo$3o!\n",
        "#N Glider\n#CXRLE Pos=-5,-4 Gen=7\nx = 3, y = 3, rule = B3/S23:P11,8\nbo$2bo$3o!\n",
        "#r B3/S23:P11,8\nbo$2bo$3o!\n",
        "#Life 1.05\n#R B3/S23:P11,8\n.*\n..*\n***\n",
        "#Life 1.06\n#R B3/S23:P11,8\n-4 -4\n-3 -3\n-5 -2\n-4 -2\n-3 -2\n",
    ] {
        folder.write("start.rle", start);
        for generation in [3, 7, 11, 15, 19, 23] {
            let ours = folder.run(&format!("start.rle -g {generation}")).ok();
            assert_eq!(shape(&ours), shape(&golly(&folder, generation)), "{start}");
        }
    }
}
