import java.util.Random;
import java.util.concurrent.ThreadLocalRandom;

public class Dice {
    public static void main(String[] args) {
        int[] bins = new int[3];
        int roll = new Random().nextInt(3);
        if (ThreadLocalRandom.current().nextBoolean()) roll++;
        bins[roll]++;
    }
}
