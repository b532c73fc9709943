from spack.package import depends_on, license, version
from spack_repo.builtin.build_systems.autotools import AutotoolsPackage


class Libcsv(AutotoolsPackage):
    """A C library that reads and writes CSV. Spack's own repository lacks it."""

    homepage = "https://github.com/rgamble/libcsv"
    git = "https://github.com/rgamble/libcsv.git"

    license("LGPL-2.1-or-later")

    version("3.0.3", commit="b1d5212831842ee5869d99bc208a21837e4037d5")

    depends_on("c", type="build")
    depends_on("autoconf", type="build")
    depends_on("automake", type="build")
    depends_on("libtool", type="build")
    depends_on("m4", type="build")

    force_autoreconf = True  # a checkout's timestamps make its generated files look stale
