from pathlib import Path

from spack.package import depends_on, license, requires, variant, version
from spack_repo.builtin.build_systems.cmake import CMakePackage


class Fedwarp(CMakePackage):
    """Optimistic parallel discrete-event simulation on MPI, with the HLA services."""

    git = Path(__file__).resolve().parents[6].as_uri()  # the checkout that this recipe lies in

    license("MIT")

    version("main", branch="main")

    variant("tools", default=True, description="Bring Python and matplotlib, for `fedwarp scale` and `fedwarp report`")
    variant("scotch", default=True, description="Place LPs by partitioning a graph")

    requires("platform=linux")

    depends_on("c", type="build")
    depends_on("cxx", type="build")
    depends_on("cmake@3.20:", type="build")
    depends_on("pkgconfig", type="build")
    depends_on("random123", type="build")
    depends_on("boost+context+pic context-impl=fcontext")
    depends_on("elfutils")
    depends_on("glib@2.68:")
    depends_on("hwloc@2:")
    depends_on("jansson")
    depends_on("libcsv")
    depends_on("libevent@2.1:")
    depends_on("libxml2")
    depends_on("libyaml")
    depends_on("libzip")
    depends_on("mpfr")
    depends_on("mpi@3:")
    depends_on("nanopb cflags=-fPIC")
    depends_on("openssl@1.1.1:")
    depends_on("scotch@6:~mpi", when="+scotch")
    depends_on("xxhash@0.8:")
    depends_on("python@3.9:", type=("build", "run"), when="+tools")
    depends_on("py-matplotlib@3.6:", type="run", when="+tools")

    def cmake_args(self) -> list:
        arguments = [self.define_from_variant("FEDWARP_SCOTCH", "scotch")]
        if self.spec.satisfies("+tools"):
            arguments.append(self.define("FEDWARP_PYTHON", self.spec["python"].command.path))
        return arguments
