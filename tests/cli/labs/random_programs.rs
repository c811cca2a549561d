//! Seeded random lab programs. Each ends, and catches every exception that it throws.

const CLASSES: &str = "
    long big = 1L << 35; char letter = 'a'; String text = \"t\"; Integer boxed = 5; Base shape = new Base(1);
    List<Integer> list = new ArrayList<>(List.of(1, 2));
    enum Colour { RED, GREEN }
    interface Step { int of(int n); }
    static class Oops extends RuntimeException { Oops(int n) { super(\"oops \" + n); } }
    static class Base {
      static int made = 10;
      int size;
      Base(int size) { this.size = size; made++; }
      int grow(int n) { return size += n; }
      int grow(long n) { return grow((int) n) + 1; }
    }
    static class Derived extends Base {
      int extra = size * 2;
      Derived(int size) { super(size + 1); }
      @Override int grow(int n) { return super.grow(n) ^ extra; }
    }
    class Inner { int plus(int n) { return n + f; } }
    int apply(Step step, int n) { return step.of(n); }
    <T> T same(T value) { return value; }
    void fail(int n) { if (n % 2 == 0) throw new Oops(n); }
";

pub struct Writer {
    state: u64,
    locals: Vec<String>,
    names_made: usize,
    loops: usize,
    /// A method may call only those before it.
    methods: usize,
}

impl Writer {
    pub fn new(seed: u64) -> Writer {
        Writer {
            state: seed,
            locals: Vec::new(),
            names_made: 0,
            loops: 0,
            methods: 0,
        }
    }

    /// Knuth's linear congruential generator.
    fn below(&mut self, limit: usize) -> usize {
        self.state = self
            .state
            .wrapping_mul(6364136223846793005)
            .wrapping_add(1442695040888963407);
        (self.state >> 33) as usize % limit
    }

    fn one_of(&mut self, words: &str) -> String {
        let words: Vec<&str> = words.split(' ').collect();
        words[self.below(words.len())].to_owned()
    }

    fn variable(&mut self, depth: usize) -> String {
        match self.below(4) {
            0 => self.one_of("f v this.f shape.size Base.made boxed"),
            1 => format!("a[({}) & 3]", self.int(depth / 2)),
            _ => self.one_of(&self.locals.join(" ")),
        }
    }

    /// Most operators have no brackets, so that the two parsers must agree on what binds first.
    fn int(&mut self, depth: usize) -> String {
        let Some(less) = depth.checked_sub(1) else {
            return self.one_of(&format!(
                "0 1 2 7 33 -5 2147483647 -2147483648 0x7f 017 K f {}",
                self.locals.join(" ")
            ));
        };
        match self.below(15) {
            12..=14 => self.int_of_another_type(less),
            0..=2 => format!(
                "{} {} {}",
                self.int(less),
                self.one_of("+ - * << >> >>>"),
                self.int(less)
            ),
            3 => format!(
                "({} {} {} {} {})",
                self.int(less),
                self.one_of("& | ^"),
                self.int(0),
                self.one_of("& | ^"),
                self.int(0)
            ),
            4 => format!(
                "{} {} ({} | 1)",
                self.int(less),
                self.one_of("/ %"),
                self.int(less)
            ),
            5 => format!("{} {}", self.one_of("- ~ +"), self.int(less)),
            6 => format!(
                "({} ? {} : {})",
                self.boolean(less),
                self.int(less),
                self.int(less)
            ),
            7 => format!("({})", self.change(less)),
            8 if self.methods > 0 => format!("m{}({})", self.below(self.methods), self.int(less)),
            9 => format!(
                "{}({}, {})",
                self.one_of("min max atom.addAndGet(1)+max"),
                self.int(less),
                self.int(0)
            ),
            _ => self.variable(less),
        }
    }

    /// Returns an `int` that is worked out through a `long`, a `char`, a string, an object or a lambda.
    fn int_of_another_type(&mut self, depth: usize) -> String {
        const PATTERNS: &[&str] = &[
            "(int) (big * (#) >> 7)",
            "(int) (big += #)",
            "(int) ((long) (#) * (#) % 1000000007L)",
            "(letter += #)",
            "(char) (#)",
            "letter++",
            "(b ? letter : #)",
            "(text + (#) + letter).length()",
            "(text = \"\" + (char) (97 + ((#) & 7)) + big % 10).charAt(0)",
            "new StringBuilder().append(#).append(text).reverse().charAt(0)",
            "(shape = b ? new Base(#) : new Derived(#)).grow(#)",
            "shape.grow((long) (#))",
            "(shape instanceof Derived ? ((Derived) shape).extra : #)",
            "new Inner().plus(#)",
            "new Base(#) { int grow(int n) { return super.grow(n) - f; } }.grow(#)",
            "apply(n -> n * 3 + f++, #)",
            "apply(shape::grow, #)",
            "apply(Math::abs, #)",
            "(Integer.valueOf(#) == boxed ? 1 : 0)",
            "same(#)",
            "(list.add(#) ? list.remove(0) : 0)",
            "Colour.values()[(#) & 1].ordinal()",
            "Math.floorMod(#, 7)",
        ];
        let mut parts = PATTERNS[self.below(PATTERNS.len())].split('#');
        let first = parts.next().unwrap().to_owned();
        parts.fold(first, |text, part| text + &self.int(depth) + part)
    }

    fn boolean(&mut self, depth: usize) -> String {
        match (self.below(6), depth) {
            (0, _) => self.one_of("true false b K>1 (b=!b) (b^=true)"),
            (1, 1..) => format!("!({})", self.boolean(depth - 1)),
            (2 | 3, 1..) => format!(
                "{} {} {}",
                self.boolean(depth - 1),
                self.one_of("&& || & | ^"),
                self.boolean(depth - 1)
            ),
            _ => format!(
                "{} {} {}",
                self.int(depth),
                self.one_of("< <= > >= == !="),
                self.int(0)
            ),
        }
    }

    fn change(&mut self, depth: usize) -> String {
        let variable = self.variable(depth);
        match self.below(4) {
            0 => variable + &self.one_of("++ --"),
            1 => self.one_of("++ --") + &variable,
            _ => format!(
                "{variable} {} {}",
                self.one_of("= = += -= *= ^= |= &= <<= >>= >>>="),
                self.int(depth)
            ),
        }
    }

    fn block(&mut self, depth: usize) -> String {
        let outer = self.locals.len();
        let statements: Vec<String> = (0..=self.below(3)).map(|_| self.statement(depth)).collect();
        self.locals.truncate(outer);
        format!("{{\n{}\n}}", statements.join("\n"))
    }

    fn jump(&mut self) -> String {
        match self.loops > 0 && self.below(3) > 0 {
            true => self.one_of("break; continue;"),
            false => format!("return {};", self.int(1)),
        }
    }

    fn statement(&mut self, depth: usize) -> String {
        self.names_made += 1;
        let name = format!("x{}", self.names_made);
        match self.below(if depth == 0 { 5 } else { 15 }) {
            11 => format!(
                "switch (({}) & 3) {{ case 0: {} case K: case 2: {} break; default: {} }}",
                self.int(1),
                self.block(depth - 1),
                self.block(depth - 1),
                self.block(depth - 1)
            ),
            12 => format!(
                "{name}: {{ {} if ({}) break {name}; {} }}",
                self.block(depth - 1),
                self.boolean(1),
                self.block(depth - 1)
            ),
            13 | 14 => {
                let throw = self
                    .one_of("fail(#); a[#]++; f/=(#)&1; list.get(#);")
                    .replace('#', &self.int(1));
                format!(
                    "try {{ try {{ {throw} {} }} finally {{ f++; }} }} catch (Oops | ArithmeticException {name}) {{ print({name}.getMessage()); {} }} \
                     catch (IndexOutOfBoundsException {name}) {{ print({name}); }}",
                    self.block(depth - 1),
                    self.block(depth - 1)
                )
            }
            0 => format!(
                "print({} + \" \" + ({}));",
                self.variable(1),
                self.boolean(2)
            ),
            1 | 2 => self.change(3) + ";",
            3 => {
                let value = if self.below(12) == 0 {
                    String::new()
                } else {
                    format!(" = {}", self.int(2))
                };
                self.locals.push(name.clone());
                format!("int {name}{value};")
            }
            4 if self.below(12) == 0 => self.jump(),
            4 => format!("if ({}) {}", self.boolean(1), self.jump()),
            5 => format!(
                "if ({}) {} else {}",
                self.boolean(2),
                self.block(depth - 1),
                self.block(depth - 1)
            ),
            6 => format!(
                "try {} finally {}",
                self.block(depth - 1),
                self.block(depth - 1)
            ),
            7 => format!("synchronized (a) {}", self.block(depth - 1)),
            _ => self.repetition(&name, depth - 1),
        }
    }

    fn repetition(&mut self, counter: &str, depth: usize) -> String {
        self.loops += 1;
        let body = self.block(depth);
        self.loops -= 1;
        match self.below(4) {
            0 => format!("for (int {counter} = 0; {counter} < 2; {counter}++) {body}"),
            1 => format!("for (int {counter} : new int[] {{3, f}}) {{ f += {counter}; {body} }}"),
            2 => format!("int {counter} = 0; do {body} while (++{counter} < 2);"),
            _ => {
                format!("int {counter} = 0; while (K > 0) {{ if ({counter}++ > 1) break; {body} }}")
            }
        }
    }

    pub fn one_thread(mut self) -> String {
        let mut text =
            "final int K = 3; int f = K * 2; volatile int v; boolean b; int[] a = {1, 2, 3, 4};\n\
                        AtomicInteger atom = new AtomicInteger(5);\n"
                .to_owned()
                + CLASSES;
        self.locals.push("p".to_owned());
        for method in 0..2 {
            text += &format!(
                "int m{method}(int p) {{\n{}\n{}\nreturn p;\n}}\n",
                self.block(2),
                self.block(2)
            );
            self.methods += 1;
        }
        text + "void main() { print(m0(1)); print(m1(2)); print(f + \" \" + v + b + big + list + boxed + Base.made); print(a); }"
    }

    fn ordered_action(&mut self) -> String {
        let n = self.below(9);
        match self.below(11) {
            7 => format!("if (flag.compareAndSet(false, true)) print({n});"),
            8 => format!("both.writeLock().lock(); text += {n}; both.writeLock().unlock();"),
            9 => "both.readLock().lock(); print(text); both.readLock().unlock();".to_owned(),
            10 => format!(
                "if (permit.tryAcquire(1, TimeUnit.MILLISECONDS)) {{ h += {n}; permit.release(); }}"
            ),
            0 => format!("synchronized (this) {{ f = f * 2 + {n}; print(f); }}"),
            1 => format!("lock.lock(); g = g * 3 + {n}; lock.unlock();"),
            2 => format!("v = v + {n};"),
            3 => format!("print(atom.getAndSet({n}));"),
            4 => format!("if (atom.compareAndSet(0, {n})) print(\"won\");"),
            5 => format!("queue.put({n}); print(queue.take());"),
            _ => format!("permit.acquire(); h = h * 5 + {n}; permit.release();"),
        }
    }

    pub fn three_threads(mut self) -> String {
        let mut text = "int f, g, h; volatile int v; AtomicInteger atom = new AtomicInteger(); Semaphore permit = new Semaphore(1);\n\
                        ArrayBlockingQueue<Integer> queue = new ArrayBlockingQueue<>(2);\n\
                        AtomicBoolean flag = new AtomicBoolean(); ReadWriteLock both = new ReentrantReadWriteLock(); String text = \"\";\n\
                        void check() { print(f + \" \" + g + \" \" + h + \" \" + v); }\nvoid work(int row) {\n".to_owned();
        for row in 0..3 {
            text += &format!(
                "if (row == {row}) {{\n{}\n{}\n}}\n",
                self.ordered_action(),
                self.ordered_action()
            );
        }
        text + "if (barrier.await() == 0) print(\"last \" + row);\n}"
    }
}
