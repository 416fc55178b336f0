/** A small connection pool, as first committed. Keys are class names. */
export const FIRST_VERSION: Record<string, string> = {
  Pool: `import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.locks.ReentrantLock;

public class Pool {
    private final ReentrantLock lock = new ReentrantLock();
    private final Deque<Lease> idle = new ArrayDeque<>();
    private final PoolConfig config;
    private int active;

    public Pool(PoolConfig config) {
        this.config = config;
    }

    public Lease borrow(long now) {
        lock.lock();
        try {
            Lease lease = idle.pollFirst();
            if (lease == null) {
                lease = new Lease(now, config.leaseMillis());
            }
            active++;
            return lease;
        } finally {
            lock.unlock();
        }
    }

    public void release(Lease lease, long now) {
        lock.lock();
        try {
            active--;
            idle.addFirst(lease);
        } finally {
            lock.unlock();
        }
    }

    public int activeCount() {
        return active;
    }
}
`,
  Lease: `public class Lease {
    private final long millis;
    private long end;

    Lease(long now, long millis) {
        this.millis = millis;
        this.end = now + millis;
    }

    public void renew(long now) {
        end += millis;
    }

    boolean over(long now) {
        return now > end;
    }
}
`,
  PoolConfig: `public class PoolConfig {
    private long leaseMillis = 30_000;

    public long leaseMillis() {
        return leaseMillis;
    }

    public PoolConfig withLeaseMillis(long millis) {
        leaseMillis = millis;
        return this;
    }
}
`,
  Backoff: `public class Backoff {
    private final long first;

    public Backoff(long first) {
        this.first = first;
    }

    public long delay(int attempt) {
        return first * attempt;
    }
}
`,
};
