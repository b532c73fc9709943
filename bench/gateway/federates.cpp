// Times federates that use an RTI through the standard 2010 C++ API.
//
//     c++ -std=c++14 -O2 -pthread -isystem API_FOLDER federates.cpp RTI_LIBRARY -o federates
//     ./federates SETTINGS updates|steps|phold FEDERATES SIZE [threads]
//
// SETTINGS is the local settings designator, such as crcAddress=127.0.0.1:15164,FedPro.asyncUpdates=true. Each federate
// is a process, or with `threads` a thread, between which an RTI may pass messages without its network.
#include "workloads.h"

#include <atomic>
#include <chrono>
#include <csignal>
#include <fstream>
#include <iostream>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>

static std::string write_fom(int federates)
{
    std::string path = "bench-" + std::to_string(getpid()) + ".xml";
    const char *manner = "<transportation>HLAreliable</transportation><order>TimeStamp</order>";
    const char *value = "<name>Value</name><dataType>HLAopaqueData</dataType>";
    std::ofstream fom(path);
    fom << "<objectModel xmlns='http://standards.ieee.org/IEEE1516-2010'>"
           "<objects><objectClass><name>HLAobjectRoot</name>";
    for (int i = 0; i < federates; i++)
        fom << "<objectClass><name>Thing" << i << "</name><attribute>" << value << manner
            << "</attribute></objectClass>";
    fom << "</objectClass></objects><interactions><interactionClass><name>HLAinteractionRoot</name>";
    for (int i = 0; i < federates; i++)
        fom << "<interactionClass><name>Hop" << i << "</name>" << manner << "<parameter>" << value
            << "</parameter></interactionClass>";
    fom << "</interactionClass></interactions></objectModel>\n";
    return path;
}

// In memory that the processes share.
struct Score {
    pthread_barrier_t barrier;
    std::atomic<int64_t> count;
};

template <class Workload> static void take_part(const Plan &plan, int index, Score &score)
{
    try {
        Workload federate(plan, index);
        pthread_barrier_wait(&score.barrier);
        federate.declare();
        federate.synchronize(L"ready");
        pthread_barrier_wait(&score.barrier);
        auto start = std::chrono::steady_clock::now();
        pthread_barrier_wait(&score.barrier);
        score.count += federate.run();
        pthread_barrier_wait(&score.barrier);
        std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
        if (index == 0)
            std::wcout << score.count << " in " << time.count() << " s: " << std::lround(score.count / time.count())
                       << " a second" << std::endl;
        federate.leave();
    } catch (const Exception &thrown) {
        std::wcerr << thrown.what() << std::endl;
        std::_Exit(1);
    }
}

using Part = void (*)(const Plan &, int, Score &);

static bool run_threads(Part part, const Plan &plan, Score &score)
{
    std::vector<std::thread> threads;
    for (int i = 0; i < plan.federates; i++)
        threads.emplace_back(part, std::cref(plan), i, std::ref(score));
    for (std::thread &thread : threads)
        thread.join();
    return true;
}

static bool run_processes(Part part, const Plan &plan, Score &score)
{
    for (int i = 0; i < plan.federates; i++) {
        pid_t child = fork();
        if (child < 0)
            return false;
        if (child == 0) {
            prctl(PR_SET_PDEATHSIG, SIGKILL); // or it would wait for ever for one that has failed
            part(plan, i, score);
            std::_Exit(0);
        }
    }
    int status = 0;
    while (status == 0 && wait(&status) > 0)
        continue;
    return status == 0;
}

static Score &share_score(int federates)
{
    void *memory = mmap(nullptr, sizeof(Score), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED)
        throw std::bad_alloc();
    Score &score = *new (memory) Score();
    pthread_barrierattr_t shared;
    pthread_barrierattr_init(&shared);
    pthread_barrierattr_setpshared(&shared, PTHREAD_PROCESS_SHARED);
    pthread_barrier_init(&score.barrier, &shared, federates);
    return score;
}

static std::wstring widen(const std::string &text)
{
    return std::wstring(text.begin(), text.end());
}

int main(int count, char **arguments)
{
    const std::map<std::string, Part> parts = {
        {"updates", take_part<Updates>}, {"steps", take_part<Steps>}, {"phold", take_part<Phold>}};
    bool by_threads = count == 6 && std::string(arguments[5]) == "threads";
    if (count != 5 + by_threads || !parts.count(arguments[2]) || std::atoi(arguments[3]) < 2) {
        std::wcerr << "usage: federates SETTINGS updates|steps|phold FEDERATES SIZE [threads], with 2 or more\n";
        return 2;
    }
    int federates = std::atoi(arguments[3]);
    std::string fom = write_fom(federates);
    Plan plan = {widen(arguments[1]), L"bench" + std::to_wstring(getpid()), widen(fom), federates,
                 std::atoll(arguments[4])};
    bool has_run = (by_threads ? run_threads : run_processes)(parts.at(arguments[2]), plan, share_score(federates));
    std::remove(fom.c_str());
    return !has_run;
}
