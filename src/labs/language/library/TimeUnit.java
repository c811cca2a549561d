public class TimeoutException extends Exception {
  public TimeoutException() {}
  public TimeoutException(String message) { super(message); }
}

public enum TimeUnit {
  NANOSECONDS(1L),
  MICROSECONDS(1_000L),
  MILLISECONDS(1_000_000L),
  SECONDS(1_000_000_000L),
  MINUTES(60_000_000_000L),
  HOURS(3_600_000_000_000L),
  DAYS(86_400_000_000_000L);

  private final long nanoseconds;

  TimeUnit(long nanoseconds) { this.nanoseconds = nanoseconds; }

  private long inUnitsOf(long otherNanoseconds, long time) {
    if (nanoseconds <= otherNanoseconds) return time / (otherNanoseconds / nanoseconds);
    long ratio = nanoseconds / otherNanoseconds;
    if (Math.abs(time) > Long.MAX_VALUE / ratio) return time > 0 ? Long.MAX_VALUE : Long.MIN_VALUE;
    return time * ratio;
  }

  public long toNanos(long time) { return inUnitsOf(1L, time); }
  public long toMillis(long time) { return inUnitsOf(1_000_000L, time); }
  public long toSeconds(long time) { return inUnitsOf(1_000_000_000L, time); }

  int asPatience(long time) { return limit(toMillis(time)); }

  public void sleep(long time) {
    if (time > 0) Thread.sleep(toMillis(time));
  }
}
