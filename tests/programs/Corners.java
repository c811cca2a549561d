import java.util.*;
import java.util.function.*;

/** One thread, and many corners of the language. */
public class Corners {
    interface Shape {
        int SIDES = 4;

        long area();

        default String name() { return getClass().getSimpleName() + area(); }
    }

    static class Square implements Shape, Comparable<Square> {
        protected int side = 2;

        { side++; }

        Square() { this(0); }
        Square(int more) { side += more; }

        public long area() { return side * side; }
        public int compareTo(Square other) { return Long.compare(area(), other.area()); }
    }

    static <T extends Comparable<T>> T larger(T a, T b) { return a.compareTo(b) >= 0 ? a : b; }

    static String kind(int n) { return "int"; }
    static String kind(long n) { return "long"; }
    static String kind(Object n) { return "Object"; }
    static String kind(int... n) { return "many" + n.length; }

    @SuppressWarnings("finally")
    static int swallow() {
        try {
            throw new IllegalStateException();
        } finally {
            return 1;
        }
    }

    @SuppressWarnings("fallthrough")
    static String spell(String word) {
        String said = "";
        switch (word) {
            case "a":
                int n = 1;
                said += n;
            case "b":
                n = 2;
                said += n;
                break;
            default:
                said = "?";
        }
        return said;
    }

    public static void main(String[] args) {
        System.out.println(kind('a') + kind(1L) + kind(Integer.valueOf(1)) + kind() + kind(1, 2));
        System.out.println(larger(new Square(), new Square(1)).name() + larger("x", "y") + larger(3, 2));
        System.out.println(swallow() + spell("a") + spell("b") + spell("c"));
        char letter = 'a';
        letter += 1;
        System.out.println(letter + 1 + " " + (char) (letter + 1) + letter++ + (true ? letter : 0) + (1L << 40 >> 38));
        String joined = "ab", part = "a";
        System.out.println((joined == "a" + "b") + " " + (joined == part + "b") + " " + joined.equals(part + "b"));
        Integer small = 127, same = 127, big = 128, other = 128;
        System.out.println((small == same) + " " + (big == other) + " " + (big == 128));
        List<Integer> numbers = new ArrayList<>(List.of(5, 1, 0));
        numbers.remove(1);
        numbers.remove(Integer.valueOf(5));
        System.out.println(numbers);
        Function<Integer, Supplier<String>> maker = n -> () -> part + n + Shape.SIDES;
        Supplier<List<String>> lists = ArrayList::new;
        System.out.println(maker.apply(7).get() + lists.get());
        Object[] things = {1, "two", '3', new int[][] {{4}, {}}, null};
        for (Object thing : things) {
            try {
                System.out.print(thing instanceof int[][] ? ((int[][]) thing)[1][0] : (int) thing);
            } catch (ClassCastException | NullPointerException e) {
                System.out.print(" " + e.getClass().getName());
            } catch (RuntimeException e) {
                System.out.print(" " + e);
            }
        }
        System.out.printf("%n[%5s|%-3d|%03d|%c|%b]%n", "ab", 7, -4, 'z', small > big);
        System.out.println(new Random(42).nextInt(100) + " " + Math.floorMod(-7, 3) + " " + Math.abs(-2L));
        System.out.println(switch (letter) { case 'a', 'b' -> "early"; default -> "late"; });
    }
}
