# shellcheck shell=bash
# Source this to run Debian's PostgreSQL until the shell ends, and to set TEST_DATABASE_URL.
postgres_bin=$(compgen -G '/usr/lib/postgresql/*/bin' | sort -V | tail -n 1)
postgres_dir=$(mktemp -d /tmp/gate-postgres-XXXXXX)
postgres_password=$(node -p 'crypto.randomUUID()')
postgres_port=$(node -e 'const s = net.createServer().listen(0, "127.0.0.1", () => { console.log(String(s.address().port)); s.close(); })')
echo "$postgres_password" > "$postgres_dir/password"

# PostgreSQL refuses to run as root.
as_owner=()
if [ "$(id -u)" = 0 ]; then
  chown -R postgres "$postgres_dir"
  as_owner=(runuser -u postgres --)
fi
in_postgres_dir() { (cd "$postgres_dir" && "${as_owner[@]}" "$postgres_bin/$1" -D data "${@:2}" > /dev/null); }

in_postgres_dir initdb --username test --pwfile password --auth scram-sha-256 --encoding UTF8 --no-locale
trap 'in_postgres_dir pg_ctl stop --mode immediate; rm -rf "$postgres_dir"' EXIT
in_postgres_dir pg_ctl start --log log --options "-p $postgres_port -k $postgres_dir"
export TEST_DATABASE_URL="postgres://test:$postgres_password@127.0.0.1:$postgres_port/postgres"
