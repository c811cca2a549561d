//! `threadlife play`: a board to click on.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use clap::Args;

use super::options::{BoardOptions, EngineOptions, Fallback, MutantOptions, values};
use super::{Exit, Failure, console, input, saving};
use crate::host::{BoardFile, backup, files};
use crate::life::{Named, Position};
use crate::runs::session::Start;
use crate::simulator::observe::TraceFilter;
use crate::watching::play::{self, Game, Leaving, PlayError, PlayTraceFile};

#[derive(Args)]
#[command(after_help = "\
Without a board it starts empty. Press ? for the keys.

Examples:
  threadlife play
  threadlife play --pattern gosper-gun
  threadlife play --pattern glider --messages
  threadlife play --random 0.3 --mutate 0.002 -o last.txt")]
pub(super) struct PlayOptions {
    /// Save the board here on quitting: .txt, .rle, .cells, .pgm, .pbm or .png
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    board: BoardOptions,
    #[command(flatten)]
    engine: EngineOptions,
    #[command(flatten)]
    mutants: MutantOptions,
    /// Show the messages between the threads; the key m does too
    #[arg(long, help_heading = "Messages")]
    messages: bool,
    /// Show the messages, with the cursor on this cell
    #[arg(long, value_name = "ROW,COLUMN", value_parser = values::position)]
    #[arg(help_heading = "Messages")]
    trace_cell: Option<Position>,
    /// On quitting, save the messages since the last edit or reset; --trace-cell narrows them
    #[arg(long, value_name = "FILE.jsonl", help_heading = "Messages")]
    trace_file: Option<PathBuf>,
}

pub(super) fn run(options: &PlayOptions) -> Result<Exit, Failure> {
    check_for_terminal(options)?;
    let mut start = options.board.load(Fallback::Empty, options.engine.engine)?;
    options.mutants.apply_to(&mut start);
    let setup = options.engine.setup(&start)?;
    let output = saving::prepare(options.output.as_deref(), start.job())?;
    let mut game = Game::new(start.grid.clone(), start.generation, &setup);
    set_up_messages(options, &start, &mut game)?;
    start.report_seed();
    game.density = start.soup.unwrap_or(game.density);
    game.has_chosen_edges = start.has_chosen_edges;
    if let Some(BoardFile { path, .. }) = &output {
        let input = options.board.file.as_deref();
        let is_input = input.is_some_and(|input| input::is_same_file(path, input));
        game.file_name = path.display().to_string();
        game.output_is_foreign = files::has_content(path) && !is_input;
    }
    game.output = output;
    let planned = setup.engine;
    let outcome = play::play(&mut game, setup, options.trace_cell);
    if game.engine != planned {
        console::note(game.engine.why_not_actors(game.board.size()));
    }
    let kept = keep_the_board(&game, &outcome);
    Failure::either(kept, save_the_trace(game))?;
    match outcome {
        Ok(Leaving::Quit | Leaving::QuitUnsaved) => Ok(Exit::Done),
        Ok(Leaving::Interrupted) => Ok(Exit::Interrupted),
        Err(PlayError::Engine(error)) => Err(error.into()),
        Err(other) => Err(Failure::Run(other.to_string())),
    }
}

fn set_up_messages(options: &PlayOptions, start: &Start, game: &mut Game) -> Result<(), Failure> {
    let cells = options.trace_cell.as_slice();
    TraceFilter::new(cells, None, start.grid.size()).map_err(Failure::Usage)?;
    if options.messages || !cells.is_empty() {
        game.check_has_messages().map_err(Failure::Usage)?;
        game.open_or_close_messages();
    }
    if let Some(path) = &options.trace_file {
        game.check_has_messages().map_err(Failure::Usage)?;
        let boards = [options.board.file.as_deref(), options.output.as_deref()];
        let in_use: Vec<_> = boards.into_iter().flatten().collect();
        saving::check_output(path, &[("jsonl", ())], &in_use)?;
        let heading = start.trace_header(game.engine.name(), cells);
        game.messages.trace_file = Some(PlayTraceFile::new(path.clone(), heading));
    }
    Ok(())
}

fn save_the_trace(game: Game) -> Result<(), Failure> {
    if let Some(file) = game.messages.trace_file
        && !file.finish().map_err(Failure::Run)?
    {
        console::note("no generation was run, so no trace was saved");
    }
    Ok(())
}

/// Saves or prints the board after the game. A drawing or an existing file is lost only if the player
/// was asked and agreed.
fn keep_the_board(game: &Game, outcome: &Result<Leaving, PlayError>) -> Result<(), Failure> {
    let board = game.snapshot();
    let has_quit = matches!(outcome, Ok(Leaving::Quit));
    match &game.output {
        Some(file) if !matches!(outcome, Ok(Leaving::QuitUnsaved)) => {
            let kept = match game.output_is_foreign && !has_quit {
                true => backup::keep(&file.path, "another board"),
                false => file.keep_checkpoint(),
            };
            saving::note_backup(kept).map_err(|it| saving::print_instead(&board, it.text()))?;
            saving::save_or_print(file, &board, &game.world)
        }
        _ if outcome.is_err() || (game.has_unsaved_drawing() && !has_quit) => {
            console::print_final_board(&board)
        }
        _ => Ok(()),
    }
}

fn check_for_terminal(options: &PlayOptions) -> Result<(), Failure> {
    let file = options.board.file.as_deref();
    let board_is_piped = file.is_some_and(input::is_dash);
    if io::stdout().is_terminal() && (board_is_piped || io::stdin().is_terminal()) {
        return Ok(());
    }
    let problem = "play needs a terminal; without one, use `threadlife run`";
    Err(Failure::Usage(problem.to_owned()))
}
