public class PrintedAccount {
    private int balance;

    synchronized void deposit() {
        balance++;
        System.out.println("deposited");
    }

    @Override
    public synchronized String toString() {
        return "balance " + balance;
    }

    public static void main(String[] args) {
        PrintedAccount account = new PrintedAccount();
        new Thread(account::deposit).start();
        System.out.printf("%s%n", account);
    }
}
