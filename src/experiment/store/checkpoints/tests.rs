use super::*;
use crate::experiment::plan::Reading;
use crate::experiment::run::{self, Limits, Span, Task};
use crate::experiment::spec::Spec;
use crate::limits::Resources;
use crate::search::checkpoint::{Archive, Kind, Page};
use std::time::Duration;

/// All experiments here use one name, so only the names of their searches keep them apart.
const NAME: Name = Name { batch: 7, index: 0 };
const MEMORY: usize = 1 << 30;
/// Many times what a search takes before it counts as long.
const ENOUGH_POSITIONS: u64 = 100_000;

fn checkpoints(folder: &Path) -> Checkpoints {
    Checkpoints::open(folder, Shard::WHOLE, false, MEMORY, None)
}

/// An archive that interrupts the run after so many positions, and counts the pages that it shows.
struct Rationed {
    inner: GraphArchive,
    resources: Arc<Resources>,
    ration: u64,
    shown: Arc<AtomicU64>,
}

impl Archive for Rationed {
    fn identity(&self) -> u128 {
        self.inner.identity()
    }

    fn shard(&self) -> Option<usize> {
        None
    }

    fn least_rank(&self) -> u8 {
        self.inner.least_rank()
    }

    fn read(&mut self, search: u128, see: &mut dyn FnMut(Page)) {
        self.inner.read(search, &mut |page| {
            self.shown.fetch_add(1, Relaxed);
            see(page);
        });
    }

    fn write(&mut self, pages: &[Page]) {
        self.inner.write(pages);
    }

    fn hear(&mut self, positions: u64) {
        self.inner.hear(positions);
        if positions > self.ration {
            self.resources.interrupt();
        }
    }

    fn close(&mut self, has_timed_out: bool) {
        self.inner.close(has_timed_out);
    }
}

struct Ran {
    readings: Option<Vec<Reading>>,
    positions: u64,
    restored_pages: u64,
}

fn run(plan: &Plan, folder: &Path, ration: u64) -> Ran {
    let all = Arc::new(checkpoints(folder));
    let resources = Arc::new(Resources::new(MEMORY, 1));
    let limits = Limits {
        resources: resources.clone(),
        timeout: None,
    };
    let restored_pages = Arc::new(AtomicU64::new(0));
    let shown = restored_pages.clone();
    let shared = all.clone();
    let task = Task {
        part: 0,
        batch: plan.batches(0).next().unwrap().unwrap(),
        spans: Box::new(|_| vec![Span::of_one(0)]),
        archives: Some(Arc::new(move |_| {
            Box::new(Rationed {
                inner: GraphArchive::new(shared.clone(), NAME, true),
                resources: resources.clone(),
                ration,
                shown: shown.clone(),
            })
        })),
    };
    let mut readings = None;
    let tasks = std::iter::once(Ok(task));
    let outcome = run::execute(plan, tasks, &limits, Duration::MAX, |_, slice| {
        readings = Some(slice.cells[0].readings.clone());
        Ok(0)
    });
    assert!(outcome.is_ok() || limits.resources.is_interrupted());
    Ran {
        readings,
        positions: all.positions.load(Relaxed),
        restored_pages: restored_pages.load(Relaxed),
    }
}

fn plan(settings: &str, order: usize, density: f64, verify: bool) -> Plan {
    let text = format!("{settings}\n[[graphs]]\nfamily = 'gnp'\nn = {order}\np = {density}");
    let spec = Spec::parse(&text, "e.toml").unwrap();
    Plan::new(Spec { verify, ..spec }).unwrap()
}

fn undisturbed(plan: &Plan) -> Ran {
    run(plan, tempfile::tempdir().unwrap().path(), u64::MAX)
}

/// The least order from `least` on at which the searches are long enough to interrupt.
fn hard_order(settings: &str, least: usize, density: f64) -> usize {
    let is_hard = |&order: &usize| {
        let plan = plan(settings, order, density, false);
        let ran = run(&plan, tempfile::tempdir().unwrap().path(), ENOUGH_POSITIONS);
        ran.readings.is_none()
    };
    (least..least + 100)
        .find(is_hard)
        .expect("some graph is hard")
}

#[track_caller]
fn ends_in_five_runs(settings: &str, least_order: usize, density: f64, verify: bool) {
    let order = hard_order(settings, least_order, density);
    let whole = undisturbed(&plan(settings, order, density, false));
    let plan = plan(settings, order, density, verify);
    let folder = tempfile::tempdir().unwrap();
    let third = || run(&plan, folder.path(), whole.positions / 3).readings;
    assert_eq!(third(), None);
    let readings = (0..4).find_map(|_| third()).expect("five runs are enough");
    if verify {
        assert!(Reading::evidence_among(&readings).is_certified);
        assert_eq!(readings[0], whole.readings.unwrap()[0]);
    } else {
        assert_eq!(Some(readings), whole.readings);
    }
}

#[test]
fn a_nimber_that_is_stopped_at_each_third_ends_in_five_runs() {
    ends_in_five_runs("invariants = 'nimber'", 60, 0.2, false);
    ends_in_five_runs("invariants = 'nimber'\nsolver = 'plain'", 40, 0.25, false);
}

#[test]
fn so_does_a_length() {
    ends_in_five_runs("invariants = 'gamma_g'", 28, 0.15, false);
    ends_in_five_runs("invariants = 'gamma_tg'", 28, 0.25, false);
    ends_in_five_runs("invariants = 'b_g'", 10, 0.3, false);
}

#[test]
fn so_does_the_brush_number() {
    ends_in_five_runs("invariants = 'b'", 14, 0.4, false);
}

#[test]
fn so_do_several_values_of_one_graph() {
    let settings = "invariants = ['gamma_g', 'gamma_g_staller']";
    let order = hard_order("invariants = 'gamma_g'", 28, 0.15);
    ends_in_five_runs(settings, order, 0.15, false);
}

#[test]
fn a_value_that_was_resumed_is_certified() {
    ends_in_five_runs("invariants = 'gamma_g'", 28, 0.15, true);
}

#[test]
fn no_other_search_reads_a_checkpoint() {
    let settings = "invariants = 'gamma_g'";
    let order = hard_order(settings, 28, 0.15);
    let folder = tempfile::tempdir().unwrap();
    let restored_pages = |settings: &str| {
        let plan = plan(settings, order, 0.15, false);
        let ran = run(&plan, folder.path(), ENOUGH_POSITIONS / 5);
        assert!(ran.positions > 0, "{settings} has no long search");
        ran.restored_pages
    };
    assert_eq!(restored_pages(settings), 0);
    assert_ne!(restored_pages(settings), 0);
    for other in [
        "invariants = 'gamma_g_staller'",
        "invariants = 'gamma_g'\nsolver = 'no-symmetry'",
        "invariants = 'relabelled(gamma_g)'",
        "invariants = 'min_first_move(gamma_g)'",
        // Only the sample tells these from the first.
        "invariants = 'gamma_g'\nseed = 1",
        "invariants = 'gamma_g'\ndominated = [0]",
    ] {
        assert_eq!(restored_pages(other), 0, "{other}");
    }
    let files = folder.path().join("checkpoints").join(NAME.to_string());
    for name in visible_names(&files) {
        let of_another_build = format!("{:016x}{}", *BUILD ^ 1, &name[16..]);
        std::fs::rename(files.join(name), files.join(of_another_build)).unwrap();
    }
    assert_eq!(restored_pages(settings), 0);
}

/// A page with an entry of each rank below `ranks`.
fn page(key: u64, ranks: u64) -> Page {
    Page {
        search: 5,
        kind: Kind::Positions,
        width: 2,
        words: (0..ranks).flat_map(|rank| [key, rank << 32]).collect(),
    }
}

fn stored(folder: &Path) -> Vec<Page> {
    let mut pages = Vec::new();
    let mut archive = GraphArchive::new(Arc::new(checkpoints(folder)), NAME, true);
    archive.read(5, &mut |page| pages.push(page));
    pages
}

fn only_file(folder: &Path) -> PathBuf {
    let files = checkpoints(folder).path(NAME);
    let [name] = &visible_names(&files)[..] else {
        panic!("there is one file");
    };
    files.join(name)
}

#[test]
fn a_file_that_is_cut_or_damaged_anywhere_only_loses_pages() {
    let folder = tempfile::tempdir().unwrap();
    let pages = [page(1, 2), page(2, 3)];
    GraphArchive::new(Arc::new(checkpoints(folder.path())), NAME, true).write(&pages);
    assert_eq!(stored(folder.path()), pages);
    let file = only_file(folder.path());
    let intact = std::fs::read(&file).unwrap();
    for at in 0..intact.len() {
        let mut flipped = intact.clone();
        flipped[at] ^= 1 << (at % 8);
        for damaged in [&flipped, &intact[..at]] {
            std::fs::write(&file, damaged).unwrap();
            let left = stored(folder.path());
            assert!(left.len() < 2 && left.iter().all(|page| pages.contains(page)));
        }
    }
}

#[test]
fn a_checkpoint_stays_within_its_size_and_keeps_the_costliest() {
    const BYTES: u64 = 20_000;
    let folder = tempfile::tempdir().unwrap();
    for run in 0..4 {
        let mut all = checkpoints(folder.path());
        all.bytes_per_graph = BYTES;
        let files = all.path(NAME);
        let mut archive = GraphArchive::new(Arc::new(all), NAME, true);
        archive.read(0, &mut |_| {});
        for key in 0..25 {
            archive.write(&[page(25 * run + key, 30)]);
            let size = |name: &String| files.join(name).metadata().unwrap().len();
            assert!(visible_names(&files).iter().map(size).sum::<u64>() <= BYTES);
        }
    }
    let pages = stored(folder.path());
    assert_eq!(pages.len(), 100);
    assert!(pages.iter().all(|page| page.ranks().max() == Some(29)));
}
