/** With no seed, the schedule chooses each number. With a seed, the numbers are those that Java promises. */
@Shown("a Random")
public sealed class Random {
  private static final long MULTIPLIER = 0x5DEECE66DL;
  private static final long MASK = (1L << 48) - 1;

  private final boolean hasSeed;
  private long seed;

  public Random() { hasSeed = false; }

  public Random(long seed) {
    hasSeed = true;
    this.seed = (seed ^ MULTIPLIER) & MASK;
  }

  private int nextBits(int count) {
    step(this);
    seed = (seed * MULTIPLIER + 11) & MASK;
    return (int) (seed >>> (48 - count));
  }

  private int chosenBelow(int bound) {
    int result = draw(this, bound);
    tell(this, "draws the random result {it}", result);
    return result;
  }

  public boolean nextBoolean() {
    return (hasSeed ? nextBits(1) : chosenBelow(2)) == 1;
  }

  public int nextInt(int bound) {
    if (bound <= 0) throw new IllegalArgumentException("bound must be positive");
    if (!hasSeed) return chosenBelow(bound);
    if ((bound & (bound - 1)) == 0) return (int) ((long) bound * nextBits(31) >> 31);
    while (true) {
      int bits = nextBits(31);
      // The last few values are thrown away, since they would favour the small results.
      if (bits - bits % bound + (bound - 1) >= 0) return bits % bound;
    }
  }

  public int nextInt(int least, int bound) {
    if (least >= bound) throw new IllegalArgumentException("bound must be greater than origin");
    if (hasSeed) unsupported("nextInt with two arguments on a Random that has a seed");
    return least + chosenBelow(bound - least);
  }

  // In the time of a sleep, the compiler calls `nextIntForSleep` in place of `nextInt`, and so on. The time orders
  // nothing, so the search need not try each number. It takes the largest, if there is a bound. A seed must still
  // move on, for the sake of later numbers.

  public int nextIntForSleep(int bound) { return hasSeed || bound <= 0 ? nextInt(bound) : bound - 1; }
  public int nextIntForSleep(int least, int bound) { return hasSeed || least >= bound ? nextInt(least, bound) : bound - 1; }
  public int nextIntForSleep() { return (int) anyNumber(0); }
  public long nextLongForSleep() { return anyNumber(0); }
  public long nextLongForSleep(long bound) { return anyNumber(bound - 1); }
  public long nextLongForSleep(long least, long bound) { return anyNumber(bound - 1); }
  public long nextDoubleForSleep() { return anyNumber(1); }
  public long nextFloatForSleep() { return anyNumber(1); }

  private long anyNumber(long chosen) {
    if (hasSeed) unsupported("this kind of number from a Random that has a seed");
    return chosen;
  }
}

public final class ThreadLocalRandom extends Random {
  private static final ThreadLocalRandom ONLY = new ThreadLocalRandom();

  public static ThreadLocalRandom current() { return ONLY; }
}
