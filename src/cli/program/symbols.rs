//! What a program defines, and what refers to what, read from its object files.
//!
//! Each function and variable is compiled into a section of its own. A section's relocations then
//! list all that it can touch, also on paths that no experiment takes.

use anyhow::{Context, Result, ensure};
use object::{
    BinaryFormat, File, Object, ObjectSection, ObjectSymbol, RelocationTarget, SectionKind,
    SymbolKind,
};
use std::collections::{BTreeMap, BTreeSet};

/// A section, by the numbers of its source file and of itself.
type SectionId = (usize, usize);

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Function,
    Variable,
    ThreadLocal,
    Constant,
}

#[derive(Clone)]
pub struct Symbol {
    pub name: String,
    pub kind: Kind,
    pub is_static: bool,
    pub size: u64,
    /// Its first `int`, before the program runs.
    pub initial: i32,
    /// Whether it starts as all zeros.
    pub is_blank: bool,
    place: SectionId,
}

impl Symbol {
    /// A global variable with no initializer, which the file numbered `unit` declares.
    pub(super) fn declared(name: &str, unit: usize, size: u64) -> Self {
        let (name, place) = (name.into(), (unit, usize::MAX));
        Self {
            name,
            kind: Kind::Variable,
            is_static: false,
            size,
            initial: 0,
            is_blank: true,
            place,
        }
    }

    /// The number of the source file that defines it.
    pub fn unit(&self) -> usize {
        self.place.0
    }

    pub fn is_main(&self) -> bool {
        self.name == "ringmaze_program_main"
    }

    /// Whether C cannot name it outside a function, as with a static local.
    pub fn is_block_scoped(&self) -> bool {
        self.name.contains('.')
    }

    /// Its name in the source. For a static local, GCC writes `name.0` and Clang `function.name`.
    pub fn source_name(&self) -> &str {
        let is_word = |part: &&str| !part.starts_with(|first: char| first.is_ascii_digit());
        self.name.rsplit('.').find(is_word).unwrap_or(&self.name)
    }
}

impl PartialEq for Symbol {
    fn eq(&self, other: &Self) -> bool {
        (self.place, &self.name) == (other.place, &other.name)
    }
}

#[derive(Default)]
struct Section {
    places: Vec<SectionId>,
    /// Symbols from outside its file, once for each use.
    names: Vec<String>,
}

#[derive(Default)]
pub struct Symbols {
    list: Vec<Symbol>,
    /// Whether code may still run, and see the globals, after a call to `exit`.
    pub has_exit_hooks: bool,
    sections: BTreeMap<SectionId, Section>,
}

/// All that some functions can touch, themselves included.
pub struct Uses<'a> {
    symbols: &'a Symbols,
    places: BTreeSet<SectionId>,
}

fn parse(bytes: &[u8]) -> Result<File<'_>> {
    let file = File::parse(bytes).ok().filter(|file| file.format() == BinaryFormat::Elf);
    file.context(
        "`check` and `fit` need a compiler that writes ELF, as on Linux or WSL; the header that \
         `fit` prints there works on every platform",
    )
}

impl Symbols {
    pub fn read(files: &[Vec<u8>]) -> Result<Self> {
        let mut all = Self::default();
        for (unit, bytes) in files.iter().enumerate() {
            let file = parse(bytes)?;
            all.add_symbols(unit, &file)?;
            all.add_sections(unit, &file)?;
        }
        for (unit, bytes) in files.iter().enumerate() {
            all.add_commons(unit, &parse(bytes)?)?;
        }
        let globals = all.list.iter().filter(|symbol| !symbol.is_static);
        let globals: BTreeMap<_, _> = globals.map(|symbol| (&symbol.name, symbol.place)).collect();
        for Section { places, names } in all.sections.values_mut() {
            places.extend(names.iter().filter_map(|name| globals.get(name)));
            names.retain(|name| !globals.contains_key(name));
            all.has_exit_hooks |= names.iter().any(|name| name.ends_with("atexit"))
                || names.iter().any(|name| name == "on_exit");
        }
        ensure!(!all.list.is_empty(), "the program defines nothing");
        Ok(all)
    }

    fn add_symbols(&mut self, unit: usize, file: &File) -> Result<()> {
        for symbol in file.symbols().filter(|symbol| symbol.size() > 0) {
            let (Some(index), name) = (symbol.section_index(), symbol.name()?) else { continue };
            let section = file.section_by_index(index)?;
            let kind = match (symbol.kind(), section.kind()) {
                (SymbolKind::Text, _) => Kind::Function,
                (SymbolKind::Tls, _) => Kind::ThreadLocal,
                // Constants that hold addresses, and the instrumentation's own tables.
                _ if section.name()?.starts_with(".data.rel.ro") => Kind::Constant,
                _ if name.starts_with("__sancov") => Kind::Constant,
                (_, SectionKind::Data | SectionKind::UninitializedData) => Kind::Variable,
                _ => Kind::Constant,
            };
            let first = section.data_range(symbol.address(), 4)?.and_then(<[u8]>::first_chunk);
            self.list.push(Symbol {
                name: name.into(),
                kind,
                is_static: symbol.is_local(),
                size: symbol.size(),
                initial: first.map_or(0, |&bytes| i32::from_ne_bytes(bytes)),
                is_blank: section.kind() == SectionKind::UninitializedData,
                place: (unit, index.0),
            });
        }
        Ok(())
    }

    /// With `-fcommon`, a variable that no file initializes has no section, and may be in several
    /// files. It gets a section here, numbered after the real ones.
    fn add_commons(&mut self, unit: usize, file: &File) -> Result<()> {
        for symbol in file.symbols().filter(ObjectSymbol::is_common) {
            let name = symbol.name()?;
            if self.list.iter().all(|known| known.is_static || known.name != name) {
                let place = (unit, usize::MAX - symbol.index().0);
                self.sections.insert(place, Section::default());
                self.list.push(Symbol { place, ..Symbol::declared(name, unit, symbol.size()) });
            }
        }
        Ok(())
    }

    fn add_sections(&mut self, unit: usize, file: &File) -> Result<()> {
        for section in file.sections() {
            self.has_exit_hooks |= section.name()?.starts_with(".fini_array");
            let uses = self.sections.entry((unit, section.index().0)).or_default();
            for (_, relocation) in section.relocations() {
                let RelocationTarget::Symbol(target) = relocation.target() else { continue };
                let target = file.symbol_by_index(target)?;
                match target.section_index() {
                    Some(index) => uses.places.push((unit, index.0)),
                    None => uses.names.push(target.name()?.into()),
                }
            }
        }
        Ok(())
    }

    pub fn of_kind(&self, kind: Kind) -> impl Iterator<Item = &Symbol> {
        self.list.iter().filter(move |symbol| symbol.kind == kind)
    }

    pub fn main(&self) -> Option<&Symbol> {
        self.list.iter().find(|symbol| symbol.is_main())
    }

    pub fn reach<'a>(&self, from: impl IntoIterator<Item = &'a Symbol>) -> Uses<'_> {
        self.reach_around(from.into_iter().map(|symbol| symbol.place).collect(), &[])
    }

    /// What the program can still touch once the library has replaced these functions.
    pub fn reach_without(&self, replaced: &[&Symbol]) -> Uses<'_> {
        let theirs = self.reach(replaced.iter().copied());
        let others = self.of_kind(Kind::Function).filter(|function| !theirs.has(function));
        self.reach_around(others.map(|function| function.place).collect(), replaced)
    }

    fn reach_around(&self, mut waiting: Vec<SectionId>, barred: &[&Symbol]) -> Uses<'_> {
        let mut places = BTreeSet::new();
        while let Some(place) = waiting.pop() {
            if barred.iter().all(|symbol| symbol.place != place) && places.insert(place) {
                waiting.extend(&self.sections[&place].places);
            }
        }
        Uses { symbols: self, places }
    }

    /// Whether any code in a source file names `symbol`, which is then declared there.
    pub fn unit_uses(&self, unit: usize, symbol: &Symbol) -> bool {
        let mut sections = self.sections.range((unit, 0)..(unit + 1, 0));
        sections.any(|(_, section)| section.places.contains(&symbol.place))
    }
}

impl<'a> Uses<'a> {
    pub fn has(&self, symbol: &Symbol) -> bool {
        self.places.contains(&symbol.place)
    }

    pub fn symbols(&self, kind: Kind) -> Vec<&'a Symbol> {
        self.symbols.of_kind(kind).filter(|symbol| self.has(symbol)).collect()
    }

    /// The symbols that the program does not define, once for each use.
    pub fn imports(&self) -> impl Iterator<Item = &'a str> {
        let sections = &self.symbols.sections;
        self.places.iter().flat_map(|place| &sections[place].names).map(String::as_str)
    }
}
