# shellcheck shell=bash
# Functions that fetch Debian's packages without installing them or touching apt's own state.

# debian_release prints this machine's release, such as bookworm.
debian_release() { sed -n 's/^VERSION_CODENAME=//p' /etc/os-release; }

# debian_mirror prints where this machine's apt gets Debian from.
debian_mirror() {
	# shellcheck disable=SC2016 # apt expands it.
	apt-get indextargets --no-release-info --format '$(REPO_URI)' "Release: $(debian_release)" 'Component: main' | sed -n 1p
}

# unpack_packages FOLDER RELEASE PACKAGE... unpacks the packages, without what they depend on.
unpack_packages() (
	local folder=$1 release=$2 state package
	shift 2
	state=$(mktemp -d)
	trap 'rm -rf "$state"' EXIT
	mkdir -p "$folder" "$state"/{lists,cache/archives}/partial
	echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $(debian_mirror) $release main" >"$state/sources.list"
	local apt=(apt-get -qq -o Acquire::Retries=3 -o Acquire::Languages=none -o APT::Sandbox::User=root
		-o Dir::Etc::SourceList="$state/sources.list" -o Dir::Etc::SourceParts=/dev/null
		-o Dir::State::Lists="$state/lists" -o Dir::State::status=/dev/null -o Dir::Cache="$state/cache")
	cd "$state" || exit
	"${apt[@]}" --error-on=any update
	"${apt[@]}" download "$@"
	for package in *.deb; do dpkg --extract "$package" "$folder"; done
)
