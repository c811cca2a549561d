// Two clerks sell from one counter, with no lock.
class TicketCounter {
    private int sold = 0;

    public void sell() {
        sold++;
    }

    public int getSold() {
        return sold;
    }
}

public class Tickets {
    public static void main(String[] args) throws InterruptedException {
        TicketCounter counter = new TicketCounter();
        Runnable clerk = () -> {
            for (int i = 0; i < 2; i++) counter.sell();
        };
        Thread one = new Thread(clerk, "Clerk 1");
        Thread two = new Thread(clerk, "Clerk 2");
        one.start();
        two.start();
        one.join();
        two.join();
        if (counter.getSold() != 4) {
            throw new IllegalStateException("sold " + counter.getSold());
        }
    }
}
